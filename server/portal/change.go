package portal

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/field"
	"postern/internal/lib/phrase"
	"postern/internal/service/audit"
	"postern/internal/service/posts"
	"postern/platforms"
	"postern/server/tool"
)

// What the tools that act say of a repeated call.
const (
	postsOnce   = " It enters Postern's history and counts toward the daily cap. The same call within 10 minutes returns the first post."
	repliesOnce = " The same call within 10 minutes returns the first reply."
)

// replace makes a change that is harmless to repeat.
func (c *toolCall) replace(request platforms.Request) (tool.Text, error) {
	return c.change(request, posts.RemoteChange{})
}

// reply answers a comment.
func (c *toolCall) reply(request platforms.Request, comment id, text string) (tool.Text, error) {
	return c.change(request, posts.RemoteChange{Message: []string{string(comment), strings.TrimSpace(text)}})
}

// remove deletes the post that the history knows by one of these ids. A reply whose named member is false deleted nothing.
func (c *toolCall) remove(path, deletedMember string, ids ...string) (tool.Text, error) {
	return c.change(platforms.Request{Method: http.MethodDelete, Path: path}, posts.RemoteChange{
		Removes:  ids,
		Declined: func(reply string) bool { return gjson.Get(reply, deletedMember).Type == gjson.False },
	})
}

func (c *toolCall) change(request platforms.Request, change posts.RemoteChange) (tool.Text, error) {
	change.Network = c.network
	change.Send = func(ctx context.Context) (string, error) {
		reply, err := c.api.Do(ctx, request, nil)
		switch {
		case err != nil && reply != nil && reply.OK():
			// A success that holds an error says neither that it happened nor that it did not.
			return "", platforms.Errorf(platforms.Unknown, "%v", err)
		case err != nil:
			return "", err
		case !json.Valid(reply.Body):
			return "", platforms.Errorf(platforms.Unknown, "%s sent a reply that could not be read.", c.network.Label)
		}
		return string(c.scrub.result(object(reply.Body))), nil
	}
	answer, err := app.ChangeRemote.Do(c.ctx, c.call, change)
	c.failure, _ = errors.AsType[*platforms.Error](err)
	if answer.Duplicate {
		return c.scrub.result(gjson.Parse(answer.Reply), member{"duplicate", true},
			member{"message", "This repeats a call of the last 10 minutes, whose answer this is. Nothing was sent."}), nil
	}
	return tool.Text(answer.Reply), err
}

// post is what a publishing tool asks for.
type post struct {
	text    string
	options platforms.Options
	posts.External
	// arguments names the tool's own argument for each field that a problem can be about.
	arguments map[phrase.Field]string
	// result is the tool's result. The network's reply is "" if it was lost, and the post was found by a look-up.
	result func(reply string, receipt platforms.Receipt) any
}

// linked is media that the network pulls from an address. With no address, it is no media.
func linked(address link, mimeType string) platforms.Media {
	if address == "" {
		return platforms.Media{}
	}
	return platforms.Media{URL: string(address), Type: mimeType}
}

// optionsOf takes names and values, and leaves out the empty values.
func optionsOf(pairs ...string) (options platforms.Options) {
	for name, values := range platforms.Values(pairs...) {
		options = options.With(name, values[0])
	}
	return options
}

// publish sends a post through the engine, and answers as the network does.
func (c *toolCall) publish(p post) (tool.Text, error) {
	c.call.Audience.Name = func(field phrase.Field) string { return p.arguments[field] }
	if !c.connected() && c.target != "" {
		c.session.Account.RemoteID = c.target
	}
	called := struct {
		Tool      string    `json:"tool"`
		Arguments arguments `json:"arguments"`
	}{c.spec.Name, c.in}
	published, err := app.PublishAttended.Do(c.ctx, c.call, posts.Attended{
		Session:  c.session,
		Content:  db.Content{Text: p.text, Extras: db.Extras{Options: p.options}},
		External: p.External,
		Call:     json.RawMessage(audit.Redact(platforms.MustJSON(called))),
		Scrub:    c.scrub,
	})
	if err != nil {
		c.failure, _ = errors.AsType[*platforms.Error](err)
		return "", err
	}
	var added []member
	if line := c.Posts.TroubleLine(c.call.Caller); line != "" {
		added = append(added, member{"needs_attention", line})
	}
	if published.Duplicate {
		return c.answer(c.duplicateOf(published.Proposal), added...), nil
	}
	var reply string
	if published.Reply != nil {
		reply = object(published.Reply).Raw
	}
	return c.answer(p.result(reply, published.Receipt), append(added, member{"postern_post_id", published.Post.ID})...), nil
}

// replyOr is the network's reply or, if that was lost, what stands in for it.
func replyOr(reply string, standIn any) any {
	if reply == "" {
		return standIn
	}
	return json.RawMessage(reply)
}

// made is the least of a network's reply to a post.
type made struct {
	ID     string `json:"id,omitempty"`
	PostID string `json:"post_id,omitempty"`
}

type duplicate struct {
	Duplicate bool   `json:"duplicate"`
	PostID    string `json:"postern_post_id"`
	Status    string `json:"status"`
	ID        string `json:"id,omitempty"`
	URL       string `json:"url,omitempty"`
	Message   string `json:"message"`
}

func (c *toolCall) duplicateOf(earlier *posts.Proposal) duplicate {
	post := &earlier.Post
	said := phrase.List{phrase.Format("This repeats a post of the last or next 10 minutes, which is %s. Nothing was sent.", post.Status)}
	// The portal's tools take no time and make no draft.
	notApplied := slices.DeleteFunc(earlier.NotApplied, func(name phrase.Field) bool { return name == field.Time || name == field.Draft })
	if len(notApplied) > 0 {
		said = append(said, posts.SayNotApplied(notApplied))
	}
	return duplicate{
		Duplicate: true, PostID: post.ID, Status: string(post.Status), ID: post.RemoteID, URL: post.URL, Message: said.For(c.call.Audience),
	}
}

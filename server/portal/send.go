package portal

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"strings"

	"github.com/tidwall/gjson"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/field"
	"postern/internal/lib/phrase"
	"postern/internal/service/audit"
	"postern/internal/service/posts"
	"postern/platforms"
	"postern/server/tool"
)

// ask makes a request that changes nothing.
func (u *use) ask(request platforms.Request) (gjson.Result, error) {
	reply, err := u.api.Do(u.ctx, request, nil)
	if err != nil {
		return gjson.Result{}, err
	}
	return object(reply.Body), nil
}

func get(path string, query url.Values) platforms.Request {
	return platforms.Request{Path: path, Query: query}
}

// show answers with what a path holds.
func (u *use) show(path string, query url.Values) (tool.Text, error) {
	reply, err := u.ask(get(path, query))
	return u.scrub.result(reply), err
}

// list answers with a page of what a path lists.
func (u *use) list(l listing, at cursor, path string, query url.Values) (tool.Text, error) {
	if token, _ := at.parts(); token != "" {
		query.Set(l.parameter, token)
	}
	reply, err := u.ask(get(path, query))
	return l.page(u.scrub, reply, at), err
}

// listOwn answers a connected account's list, which holds only its own item.
func (u *use) listOwn(items, path string, query url.Values) (tool.Text, error) {
	reply, err := u.ask(get(path, query))
	return u.scrub.result(gjson.Parse(`{"` + items + `":[` + reply.Raw + `]}`)), err
}

// answer is for what is known without a reply, or is made of several.
func (u *use) answer(value any, added ...member) tool.Text {
	return u.scrub.result(gjson.ParseBytes(platforms.MustJSON(value)), added...)
}

// record commits the audit row of a change that is about to be sent, unless a guard rail stops it.
func (u *use) record(with func(*db.Tx) error) error {
	if u.ctx.Err() != nil {
		return fault.New(fault.Unavailable, "The call was stopped before its request left. Nothing was changed.")
	}
	err := u.call.Commit(func(tx *db.Tx) error {
		if err := u.Posts.AllowDirect(tx.Reader, u.call.Caller); err != nil {
			return err
		}
		return with(tx)
	})
	u.recorded = err == nil
	return err
}

// send makes a recorded request, and sees it through even if the caller leaves.
func (u *use) send(request platforms.Request) (gjson.Result, error) {
	// The record settled the first try. One that follows a token's renewal meets the guard rails again.
	renewed := false
	gate := &platforms.Gate{
		TurnedBack: func() error { renewed = true; return nil },
		Leave: func() error {
			if !renewed {
				return nil
			}
			return u.Posts.AllowDirect(u.Store.Reader, u.call.Caller)
		},
	}
	reply, err := u.api.Do(platforms.Publishing(context.WithoutCancel(u.ctx), gate), request, nil)
	switch {
	case err != nil && reply != nil && reply.OK():
		// A success that holds an error says neither that it happened nor that it did not.
		return gjson.Result{}, platforms.Errorf(platforms.Unknown, "%v", err)
	case err != nil:
		return gjson.Result{}, err
	case !json.Valid(reply.Body):
		return gjson.Result{}, platforms.Errorf(platforms.Unknown, "%s sent a reply that could not be read.", u.network.Label)
	}
	return object(reply.Body), nil
}

// write answers with the reply to a request that changes something.
func (u *use) write(request platforms.Request) (tool.Text, error) {
	if err := u.record(func(*db.Tx) error { return nil }); err != nil {
		return "", err
	}
	reply, err := u.send(request)
	u.doubt = err != nil && platforms.KindOf(err) == platforms.Unknown
	return u.scrub.result(reply), err
}

// draft describes a post for the history. With no target, it is the environment's X account's.
func (u *use) draft(kind, text string, marks ...string) posts.Direct {
	call := struct {
		Tool      string    `json:"tool"`
		Arguments arguments `json:"arguments"`
	}{u.spec.Name, u.in}
	return posts.Direct{
		Network: u.network.Name, RemoteID: cmp.Or(u.target, "environment"), Kind: kind, Text: text, Marks: marks,
		Call: json.RawMessage(audit.Redact(platforms.MustJSON(call))),
	}
}

// checkText holds a post's text to the rules that the publisher knows for the account.
func (u *use) checkText(account platforms.Account, argument, text string) error {
	var problems []string
	for _, problem := range u.network.Problems(account, platforms.Post{Parts: []platforms.Part{{Text: text}}}) {
		if rest, ofText := strings.CutPrefix(problem.For(phrase.Audience{Kind: phrase.Agent}), field.Text(0).Argument); ofText && text != "" {
			problems = append(problems, argument+rest)
		}
	}
	return fault.List(problems)
}

// delivery sends the request that makes a post public.
type delivery func() (reply gjson.Result, receipt platforms.Receipt, err error)

// publish puts a post in the history, delivers it, and stores what became of it.
func (u *use) publish(draft posts.Direct, deliver delivery) (tool.Text, error) {
	var post db.Post
	var replay bool
	if err := u.record(func(tx *db.Tx) (err error) {
		post, replay, err = u.Posts.BeginDirect(tx, u.call.Caller, draft)
		return err
	}); err != nil {
		return "", err
	}
	if replay {
		return u.answer(repeat{
			Duplicate: true, PostID: post.ID, Status: string(post.Status), ID: post.RemoteID, URL: post.URL,
			Message: "This repeats a post of the last or next 10 minutes, which is " + string(post.Status) + ". Nothing was sent.",
		}, u.trouble()...), nil
	}
	reply, receipt, err := deliver()
	stored := err
	if err != nil {
		u.doubt, stored = platforms.KindOf(err) == platforms.Unknown, platforms.Errorf(platforms.KindOf(err), "%s", u.scrub(err.Error()))
	}
	receipt.ID, receipt.URL = u.scrub(receipt.ID), u.scrub(receipt.URL)
	// The network's answer stands, and the caller must hear it, even if it cannot be stored.
	if unstored := u.Posts.EndDirect(u.ctx, post, receipt, stored); unstored != nil {
		u.Logger.Error("a post's outcome was not stored, so it stays unconfirmed", "post_id", post.ID, "error", unstored)
	}
	if u.doubt {
		return "", platforms.Errorf(platforms.Unknown, "%v Post %s is unconfirmed until a person settles it.", err, post.ID)
	}
	return u.scrub.result(reply, append(u.trouble(), member{"postern_post_id", post.ID})...), err
}

// trouble is the line about the posts that need a person, if any do.
func (u *use) trouble() []member {
	if line := u.Posts.TroubleLine(u.call.Caller); line != "" {
		return []member{{"needs_attention", line}}
	}
	return nil
}

type repeat struct {
	Duplicate bool   `json:"duplicate"`
	PostID    string `json:"postern_post_id"`
	Status    string `json:"status"`
	ID        string `json:"id,omitempty"`
	URL       string `json:"url,omitempty"`
	Message   string `json:"message"`
}

// byRequest delivers a post in one request, whose reply has the post's id at the first of the paths that it has.
func (u *use) byRequest(request platforms.Request, idPaths ...string) delivery {
	return func() (gjson.Result, platforms.Receipt, error) {
		reply, err := u.send(request)
		if err != nil {
			return reply, platforms.Receipt{}, err
		}
		for _, path := range idPaths {
			if made := reply.Get(path).String(); made != "" {
				return reply, platforms.Receipt{ID: made}, nil
			}
		}
		return reply, platforms.Receipt{}, platforms.Errorf(platforms.Unknown, "%s gave the post no id.", u.network.Label)
	}
}

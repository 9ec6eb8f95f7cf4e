package x

import (
	"cmp"
	"context"
	"net/url"
	"strings"

	"postern/platforms"
)

type newPost struct {
	// Text is sent even when it is empty.
	Text  string `json:"text"`
	Media struct {
		IDs []string `json:"media_ids"`
	} `json:"media,omitzero"`
	Reply struct {
		To string `json:"in_reply_to_tweet_id"`
	} `json:"reply,omitzero"`
	Quote string `json:"quote_tweet_id,omitempty"`
	options
}

func prepare(ctx context.Context, job *platforms.Job) (platforms.Delivery, error) {
	var uploads []upload
	for index := range job.Media {
		held, err := uploadMedia(ctx, job, index)
		if held.lapsed() && job.Sent().IsZero() {
			err = platforms.Errorf(platforms.Stale, "X no longer holds the uploaded media.")
		}
		if err != nil {
			return platforms.Delivery{}, err
		}
		uploads = append(uploads, held)
	}
	return platforms.Delivery{
		Send: func(ctx context.Context) (platforms.Receipt, error) { return send(ctx, job, uploads) },
		Find: func(ctx context.Context) (platforms.Receipt, error) { return job.PickFrom(matches(ctx, job, uploads)) },
	}, nil
}

func send(ctx context.Context, job *platforms.Job, uploads []upload) (platforms.Receipt, error) {
	post := newPost{Text: job.Text, Quote: quoted(job), options: platforms.OptionsOf[options](job.Options)}
	parent, isReply := job.Parent()
	post.Reply.To = parent.ID
	// The first part sets who may reply to the whole conversation.
	if isReply || post.ReplySettings == "everyone" {
		post.ReplySettings = ""
	}
	for _, held := range uploads {
		post.Media.IDs = append(post.Media.IDs, held.ID)
	}

	var created envelope[listedPost]
	reply, err := API(job.Session).Do(ctx, platforms.Request{Path: "/tweets", Body: platforms.JSON(post)}, &created)
	if err == nil && created.Data.ID == "" {
		return platforms.Receipt{}, platforms.Errorf(platforms.Unknown, "X gave the post no id.")
	}
	if err == nil {
		return receipt(job, created.Data.ID), nil
	}
	errorInSuccess := reply != nil && reply.OK()
	// On a retry, the copy that X objects to may be the earlier try. X has no code for this.
	mayBeOwnCopy := job.MayBePublished() && strings.Contains(err.Error(), "duplicate content")
	if errorInSuccess || mayBeOwnCopy {
		return platforms.Receipt{}, platforms.Errorf(platforms.Unknown, "%v", err)
	}
	return platforms.Receipt{}, err
}

// quoted is the id of the post that the part quotes. Only a first part quotes.
func quoted(job *platforms.Job) string {
	if len(job.Earlier) > 0 {
		return ""
	}
	return job.Quote
}

func receipt(job *platforms.Job, id string) platforms.Receipt {
	// X takes "i" in place of any handle.
	handle := cmp.Or(job.Account.Handle, "i")
	return platforms.Receipt{ID: id, URL: "https://x.com/" + url.PathEscape(handle) + "/status/" + url.PathEscape(id)}
}

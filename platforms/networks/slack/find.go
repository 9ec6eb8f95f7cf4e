package slack

import (
	"context"
	"regexp"
	"strconv"
	"strings"
	"time"

	"postern/platforms"
)

type message struct {
	// TS is the message's id and also its time, in Unix seconds.
	TS   string `json:"ts"`
	User string `json:"user"`
	Text string `json:"text"`
}

var paging = platforms.Paging{Items: "messages", Next: "response_metadata.next_cursor", Cursor: "cursor", MaxPages: 10}

// The comment on a share of files is listed as a message's text.
func search(ctx context.Context, job *platforms.Job) (platforms.Matches, error) {
	found, err := matches(ctx, job)
	for i := range found {
		found[i].URL, _ = permalink(job.Session)(ctx, found[i].Receipt) // it is found, with or without a link
	}
	return platforms.Uncertain(found, err)
}

// matches looks for the part in the channel or its thread. A miss proves nothing.
func matches(ctx context.Context, job *platforms.Job) (found []platforms.Candidate, err error) {
	known := platforms.FactsOf[facts](job.Account)
	method := "conversations.history"
	if threadOf(job) != "" {
		method = "conversations.replies"
	}
	query := platforms.Values("channel", known.Channel, "ts", threadOf(job), "oldest", strconv.FormatInt(job.Since().Unix(), 10),
		"limit", "200")
	listed, _, err := platforms.ReadList[message](ctx, reader(job.Session), paging, platforms.Request{Path: method, Query: query}, nil)
	for _, m := range listed {
		seconds, err := strconv.ParseFloat(m.TS, 64)
		if err == nil && m.User == known.UserID && shows(m.Text, job.Text) {
			found = append(found, platforms.Candidate{Receipt: platforms.Receipt{ID: m.TS}, Created: time.Unix(int64(seconds), 0)})
		}
	}
	return found, err
}

var (
	link  = platforms.Pattern(`<(?:[^<>|]*\|)?([^<>]*)>`)
	emoji = platforms.Pattern(`[\p{So}\x{200D}\x{FE0F}\x{1F3FB}-\x{1F3FF}]+`)
)

// shows reports whether listed is what Slack makes of written: it puts links
// in angle brackets, and gives emoji by :name:.
func shows(listed, written string) bool {
	pattern := emoji().ReplaceAllString(regexp.QuoteMeta(escape(strings.TrimSpace(written))), `(?:$0|(?::[\w+-]+:)+)`)
	same, err := regexp.MatchString("^"+pattern+"$", link().ReplaceAllString(strings.TrimSpace(listed), "$1"))
	return err == nil && same
}

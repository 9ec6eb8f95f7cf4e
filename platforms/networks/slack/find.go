package slack

import (
	"context"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"postern/platforms"
)

type message struct {
	// TS is the message's id and also its time, in Unix seconds.
	TS   string `json:"ts"`
	User string `json:"user"`
	Text string `json:"text"`
}

const maxPages = 10

// The comment on a share of files is listed as a message's text.
func search(ctx context.Context, job *platforms.Job) (platforms.Matches, error) {
	found, err := matches(ctx, job)
	for i := range found {
		found[i].URL, _ = permalink(job.Session)(ctx, found[i].Receipt) // it is found, with or without a link
	}
	return platforms.Uncertain(found, err)
}

// matches looks for the part in the channel or its thread. A miss proves nothing.
func matches(ctx context.Context, job *platforms.Job) ([]platforms.Candidate, error) {
	known := platforms.FactsOf[facts](job.Account)
	method := "conversations.history"
	if threadOf(job) != "" {
		method = "conversations.replies"
	}
	query := platforms.Values("channel", known.Channel, "ts", threadOf(job), "oldest", strconv.FormatInt(job.Since().Unix(), 10),
		"limit", "200")
	var candidates []platforms.Candidate
	for range maxPages {
		var page struct {
			Messages []message `json:"messages"`
			Metadata struct {
				NextCursor string `json:"next_cursor"`
			} `json:"response_metadata"`
		}
		if err := reader(job.Session).Get(ctx, method, query, &page); err != nil {
			return nil, err
		}
		for _, m := range page.Messages {
			seconds, err := strconv.ParseFloat(m.TS, 64)
			if err == nil && m.User == known.UserID && shows(m.Text, job.Text) {
				candidates = append(candidates,
					platforms.Candidate{Receipt: platforms.Receipt{ID: m.TS}, Created: time.Unix(int64(seconds), 0)})
			}
		}
		if page.Metadata.NextCursor == "" {
			break
		}
		query.Set("cursor", page.Metadata.NextCursor)
	}
	return candidates, nil
}

var (
	link  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<(?:[^<>|]*\|)?([^<>]*)>`) })
	emoji = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\p{So}\x{200D}\x{FE0F}\x{1F3FB}-\x{1F3FF}]+`) })
)

// shows reports whether listed is what Slack makes of written: it puts links
// in angle brackets, and gives emoji by :name:.
func shows(listed, written string) bool {
	pattern := emoji().ReplaceAllString(regexp.QuoteMeta(escape(strings.TrimSpace(written))), `(?:$0|(?::[\w+-]+:)+)`)
	same, err := regexp.MatchString("^"+pattern+"$", link().ReplaceAllString(strings.TrimSpace(listed), "$1"))
	return err == nil && same
}

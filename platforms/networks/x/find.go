package x

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"postern/platforms"
)

// X lists an account's latest 3,200 posts.
const maxPages = 32

// listedPost reads both of X's vocabularies, "tweet" and "post".
type listedPost struct {
	ID      string    `json:"id"`
	Created time.Time `json:"created_at"`
	content
	// The text of a long post is cut short, and given whole in one of these.
	NoteTweet   *content `json:"note_tweet"`
	NotePost    *content `json:"note_post"`
	Attachments struct {
		MediaKeys []string `json:"media_keys"`
	} `json:"attachments"`
	ReferencedTweets []reference `json:"referenced_tweets"`
	ReferencedPosts  []reference `json:"referenced_posts"`
}

type content struct {
	Text     string `json:"text"`
	Entities struct {
		URLs []struct {
			Short    string `json:"url"`
			Expanded string `json:"expanded_url"`
		} `json:"urls"`
	} `json:"entities"`
}

type reference struct {
	Type string `json:"type"`
	ID   string `json:"id"`
}

func search(ctx context.Context, job *platforms.Job) (platforms.Matches, error) {
	return platforms.Uncertain(matches(ctx, job, nil))
}

// matches reads the timeline. That may lag, so a miss never allows a resend.
func matches(ctx context.Context, job *platforms.Job, uploads []upload) ([]platforms.Candidate, error) {
	query := platforms.Values(
		"start_time", job.Since().UTC().Format(time.RFC3339), "max_results", "100",
		"tweet.fields", "created_at,entities,attachments,referenced_tweets,note_tweet",
	)
	var candidates []platforms.Candidate
	for range maxPages {
		var page struct {
			envelope[[]listedPost]
			Meta struct {
				Next string `json:"next_token"`
			} `json:"meta"`
		}
		if err := API(job.Session).Get(ctx, "/users/"+url.PathEscape(job.Account.RemoteID)+"/tweets", query, &page); err != nil {
			return nil, err
		}
		for _, post := range page.Data {
			if post.is(job, uploads) {
				candidates = append(candidates, platforms.Candidate{Receipt: receipt(job, post.ID), Created: post.Created})
			}
		}
		if page.Meta.Next == "" {
			break
		}
		query.Set("pagination_token", page.Meta.Next)
	}
	return candidates, nil
}

func (p listedPost) is(job *platforms.Job, uploads []upload) bool {
	parent, isReply := job.Parent()
	if p.refersTo("replied_to") != parent.ID {
		return false
	}
	quote := quoted(job)
	if quote != "" && p.refersTo("quoted") != quote {
		return false
	}
	if len(uploads) > 0 {
		// No other post has this upload.
		return slices.Contains(p.Attachments.MediaKeys, uploads[0].Key)
	}
	listed, written := words(cmp.Or(p.NoteTweet, p.NotePost, &p.content).written(), isReply), words(job.Text, isReply)
	// X ends the text with a link to the post's media, or to the post that it quotes.
	endsInLink := len(job.Media) > 0 || quote != ""
	if endsInLink && len(listed) == len(written)+1 && isAddedLink(listed[len(written)]) {
		listed = listed[:len(written)]
	}
	return len(p.Attachments.MediaKeys) == len(job.Media) && slices.Equal(listed, written)
}

func isAddedLink(word string) bool {
	return strings.HasPrefix(word, "t.co/") || strings.Contains(word, "/status/")
}

func (p listedPost) refersTo(relation string) string {
	for _, other := range slices.Concat(p.ReferencedTweets, p.ReferencedPosts) {
		if other.Type == relation {
			return other.ID
		}
	}
	return ""
}

// written undoes X's escaping and its short links.
func (c *content) written() string {
	pairs := []string{"&amp;", "&", "&lt;", "<", "&gt;", ">"}
	for _, link := range c.Entities.URLs {
		pairs = append(pairs, link.Short, cmp.Or(link.Expanded, link.Short))
	}
	return strings.NewReplacer(pairs...).Replace(c.Text)
}

// words leaves out what X changes: spacing, the scheme that it gives a bare
// domain, and the names that it puts before a reply.
func words(text string, isReply bool) []string {
	words := strings.Fields(strings.NewReplacer("https://", "", "http://", "").Replace(norm.NFC.String(text)))
	for isReply && len(words) > 0 && strings.HasPrefix(words[0], "@") {
		words = words[1:]
	}
	return words
}

package meta

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"postern/platforms"
)

// Listing is an edge that lists posts or comments, newest first.
type Listing struct {
	Path string
	// Fields name the id, the text, the time and, if it has one, the permalink.
	Fields string
	// Order is for an edge that is oldest first unless told.
	Order string
}

// entry has each network's spelling of the same four fields.
type entry struct {
	ID                     platforms.ID
	Caption, Text, Message string
	Timestamp              string
	CreatedTime            string `json:"created_time"`
	Permalink              string
	PermalinkURL           string `json:"permalink_url"`
}

type listPage[T any] struct {
	Data   []T
	Paging struct {
		Next    string
		Cursors struct{ After string }
	}
}

// turn makes the query ask for the next page, if there is one. It uses the cursor, since the address in Next may hold the token.
func (p listPage[T]) turn(query url.Values) bool {
	after := p.Paging.Cursors.After
	more := p.Paging.Next != "" && after != "" && after != query.Get("after")
	query.Set("after", after)
	return more
}

const timeLayout = "2006-01-02T15:04:05-0700"

// Find looks for the job's text among what was made since its request left.
// With two matches it cannot say which is the job's, and the error is Unseen.
func (l Listing) Find(ctx context.Context, get Getter, job *platforms.Job) (platforms.Receipt, error) {
	matches, err := l.matches(ctx, get, job)
	if err != nil {
		return platforms.Receipt{}, err
	}
	newest, err := job.Pick(matches)
	if err != nil {
		return newest, err
	}
	others := slices.DeleteFunc(matches, func(c platforms.Candidate) bool { return c.ID == newest.ID })
	if _, err := job.Pick(others); err == nil {
		return platforms.Receipt{},
			platforms.Errorf(platforms.Unseen, "%s lists more than one new post with its text.", job.Network.Label)
	} else if platforms.KindOf(err) != platforms.Unseen {
		return platforms.Receipt{}, err
	}
	return newest, nil
}

// Search is Network.Search. Meta does not promise that a listing is whole.
func (l Listing) Search(ctx context.Context, get Getter, job *platforms.Job) (platforms.Matches, error) {
	return platforms.Uncertain(l.matches(ctx, get, job))
}

const maxListedPages = 40

func (l Listing) matches(ctx context.Context, get Getter, job *platforms.Job) (matches []platforms.Candidate, err error) {
	query := platforms.Values("fields", l.Fields, "order", l.Order, "limit", "25")
	for range maxListedPages {
		var page listPage[entry]
		if err := get(ctx, l.Path, query, &page); err != nil {
			return nil, err
		}
		var created time.Time
		for _, e := range page.Data {
			created, err = time.Parse(timeLayout, cmp.Or(e.Timestamp, e.CreatedTime))
			if err == nil && e.hasText(job.Text) {
				matches = append(matches,
					platforms.Candidate{Receipt: platforms.Receipt{ID: string(e.ID), URL: e.link()}, Created: created})
			}
		}
		if created.Before(job.Since()) || !page.turn(query) {
			break
		}
	}
	return matches, nil
}

// hasText allows for Threads dropping the # of a topic.
func (e entry) hasText(text string) bool {
	listed := cmp.Or(e.Caption, e.Text, e.Message)
	return platforms.SameWords(strings.ReplaceAll(listed, "#", ""), strings.ReplaceAll(text, "#", ""))
}

func (e entry) link() string { return Absolute(cmp.Or(e.Permalink, e.PermalinkURL)) }

// Absolute completes a Facebook video's permalink, which comes without its host.
func Absolute(link string) string {
	if strings.HasPrefix(link, "/") {
		return "https://www.facebook.com" + link
	}
	return link
}

// Permalink is Delivery.Permalink, by reading the named field.
func Permalink(get Getter, field string) func(context.Context, platforms.Receipt) (string, error) {
	return func(ctx context.Context, published platforms.Receipt) (string, error) {
		if published.ID == "" {
			return "", nil // its receipt has warned already
		}
		var post entry
		err := get(ctx, Path(published.ID), Fields(field), &post)
		return post.link(), err
	}
}

// SearchComments is Search for a first comment. The listing needs no Path.
func (l Listing) SearchComments(ctx context.Context, api platforms.API, job *platforms.Job) (platforms.Matches, error) {
	post, err := job.ParentID()
	if err != nil {
		return platforms.Matches{}, err
	}
	l.Path = Path(post, "comments")
	return l.Search(ctx, api.Optional().Get, job)
}

// Comment delivers a first comment on Facebook or Instagram. The listing needs no Path.
func Comment(api platforms.API, job *platforms.Job, comments Listing) (platforms.Delivery, error) {
	post, err := job.ParentID()
	api, comments.Path = api.Optional(), Path(post, "comments")
	return platforms.Delivery{
		Send: func(ctx context.Context) (platforms.Receipt, error) {
			id, err := Create(ctx, api, comments.Path, platforms.Form(platforms.Values("message", job.Text)))
			return platforms.Receipt{ID: id}, err
		},
		Find: func(ctx context.Context) (platforms.Receipt, error) { return comments.Find(ctx, api.Get, job) },
	}, err
}

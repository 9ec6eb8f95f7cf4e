package meta

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"postern/platforms"
)

// Place is where a job's part goes, and is looked for.
type Place struct {
	*platforms.Job
	API platforms.API
	// Listing is the edge that lists what is there, newest first. A story has none.
	Listing string
	// Fields name the id, the text, the time and, if it has one, the permalink.
	Fields string
	// Order is for an edge that is oldest first unless told.
	Order string
}

// CommentsOf is the place of a first comment on Facebook or Instagram.
func CommentsOf(job *platforms.Job, api platforms.API, fields, order string) (Place, error) {
	post, err := job.ParentID()
	return Place{Job: job, API: api.Optional(), Listing: Path(post, "comments"), Fields: fields, Order: order}, err
}

// SendComment is the Prepared.Send of a first comment.
func (p Place) SendComment(ctx context.Context) (platforms.Receipt, error) {
	id, err := Create(ctx, p.API, p.Listing, platforms.Form(platforms.Values("message", p.Text)))
	return platforms.Receipt{ID: id}, err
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

// created is zero if the time cannot be read.
func (e entry) created() time.Time {
	created, _ := time.Parse("2006-01-02T15:04:05-0700", cmp.Or(e.Timestamp, e.CreatedTime))
	return created
}

// Find looks for the job's text among what was made since its request left.
// With two matches it cannot say which is the job's, and the error is Unseen.
func (p Place) Find(ctx context.Context) (platforms.Receipt, error) {
	matches, err := p.matches(ctx)
	newest, err := p.Pick(matches, err)
	if err != nil {
		return newest, err
	}
	matches.Candidates = slices.DeleteFunc(matches.Candidates, func(c platforms.Candidate) bool { return c.ID == newest.ID })
	_, err = p.Pick(matches, nil)
	switch {
	case err == nil:
		return platforms.Receipt{}, platforms.Errorf(platforms.Unseen, "%s lists more than one new post with its text.", p.Network.Label)
	case platforms.Is(err, platforms.Unseen):
		return newest, nil
	}
	return platforms.Receipt{}, err
}

// Search makes a Network.Search. Meta does not promise that a listing is whole.
func Search(placeOf func(*platforms.Job) (Place, error)) func(context.Context, *platforms.Job) (platforms.Matches, error) {
	return func(ctx context.Context, job *platforms.Job) (platforms.Matches, error) {
		place, err := placeOf(job)
		if err != nil {
			return platforms.Matches{}, err
		}
		return place.matches(ctx)
	}
}

func (p Place) matches(ctx context.Context) (matches platforms.Matches, err error) {
	if p.Listing == "" {
		return matches, platforms.Errorf(platforms.Refused, "A story has no text to look it up by.")
	}
	const maxPages = 40
	query := platforms.Values("fields", p.Fields, "order", p.Order, "limit", "25")
	isOld := func(e entry) bool { return e.created().Before(p.Since()) }
	entries, _, err := platforms.ReadList(ctx, p.API, edgePages(maxPages), platforms.Request{Path: p.Listing, Query: query}, isOld)
	for _, e := range entries {
		// Threads drops the # of a topic.
		same := platforms.SameWords(strings.ReplaceAll(cmp.Or(e.Caption, e.Text, e.Message), "#", ""), strings.ReplaceAll(p.Text, "#", ""))
		listed := platforms.Candidate{Receipt: platforms.Receipt{ID: string(e.ID), URL: e.link()}, Created: e.created()}
		matches.Add(listed, same && !listed.Created.IsZero())
	}
	return matches, err
}

func (e entry) link() string { return Absolute(cmp.Or(e.Permalink, e.PermalinkURL)) }

// Absolute completes a Facebook video's permalink, which comes without its host.
func Absolute(link string) string {
	if strings.HasPrefix(link, "/") {
		return "https://www.facebook.com" + link
	}
	return link
}

// Permalink is Prepared.Permalink, by reading the named field.
func (p Place) Permalink(field string) func(context.Context, platforms.Receipt) (string, error) {
	return func(ctx context.Context, published platforms.Receipt) (string, error) {
		if published.ID == "" {
			return "", nil // its receipt has warned already
		}
		var post entry
		err := p.API.Get(ctx, Path(published.ID), Fields(field), &post)
		return post.link(), err
	}
}

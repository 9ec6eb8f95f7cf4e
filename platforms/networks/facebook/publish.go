package facebook

import (
	"context"
	"fmt"
	"net/url"
	"strings"

	"postern/platforms"
	"postern/platforms/meta"
)

// page is a job with its client.
type page struct {
	*platforms.Job
	api platforms.API
}

func (p page) edge(name string) string { return meta.Path(p.Account.RemoteID, name) }

func (p page) posts() meta.Listing {
	return meta.Listing{Path: p.edge("published_posts"), Fields: "id,message,created_time,permalink_url"}
}

var comments = meta.Listing{Fields: "id,message,created_time", Order: "reverse_chronological"}

func search(ctx context.Context, job *platforms.Job) (platforms.Matches, error) {
	p := page{job, api(job)}
	if job.Comment {
		return comments.SearchComments(ctx, p.api, job)
	}
	return p.posts().Search(ctx, p.api.Get, job)
}

// api has a duplicate looked up where the post that it repeats may be this one's earlier try.
func api(job *platforms.Job) platforms.API {
	client := meta.API(job.Session)
	usual := client.Classify
	client.Classify = func(reply *platforms.Reply) *platforms.Error {
		failure := usual(reply)
		if job.MayBePublished() && meta.FaultOf(reply).Code == meta.Duplicate {
			failure.Kind = platforms.Unknown
		}
		return failure
	}
	return client
}

func prepare(ctx context.Context, job *platforms.Job) (platforms.Delivery, error) {
	p, chosen := page{job, api(job)}, platforms.OptionsOf[options](job.Options)
	switch {
	case job.Comment:
		return meta.Comment(p.api, job, comments)
	case chosen.Reel:
		return p.reel(ctx)
	case job.HasVideo():
		return p.video(ctx)
	case len(job.Media) == 1:
		return p.post(p.sendPhoto), nil
	}
	form := platforms.Values("message", job.Text, "link", chosen.Link)
	err := p.attachPhotos(ctx, form)
	return p.post(func(ctx context.Context) (string, error) {
		return meta.Create(ctx, p.api, p.edge("feed"), platforms.Form(form))
	}), err
}

// post delivers what has no id until it is public, and so can be found only by its text.
func (p page) post(send func(context.Context) (id string, err error)) platforms.Delivery {
	return platforms.Delivery{
		Send: func(ctx context.Context) (platforms.Receipt, error) {
			id, err := send(ctx)
			return platforms.Receipt{ID: id}, err
		},
		Find: func(ctx context.Context) (platforms.Receipt, error) {
			if strings.TrimSpace(p.Text) == "" {
				return platforms.Receipt{}, platforms.Errorf(platforms.Refused, "A post with no text cannot be told from the Page's others.")
			}
			return p.posts().Find(ctx, p.api.Get, p.Job)
		},
		Permalink: meta.Permalink(p.api.Get, "permalink_url"),
	}
}

func (p page) sendPhoto(ctx context.Context) (string, error) {
	body, err := p.photo(p.Media[0], "caption", p.Text)
	if err != nil {
		return "", err
	}
	// The reply's id is the photo's, which has no insights.
	var made struct {
		PostID platforms.ID `json:"post_id"`
	}
	if err := p.api.Post(ctx, p.edge("photos"), body, &made); err != nil {
		return "", err
	}
	return meta.Required(p.Session, made.PostID)
}

func (p page) attachPhotos(ctx context.Context, form url.Values) error {
	for i, media := range p.Media {
		id, err := platforms.Step(p.Job, fmt.Sprintf("upload photo %d", i+1), func() (string, error) {
			body, err := p.photo(media, "published", "false")
			if err != nil {
				return "", err
			}
			return meta.Create(ctx, p.api, p.edge("photos"), body)
		})
		if err != nil {
			return err
		}
		form.Set(fmt.Sprintf("attached_media[%d]", i), fmt.Sprintf(`{"media_fbid":%q}`, id))
	}
	return nil
}

func (p page) photo(media platforms.Media, field, value string) (platforms.Body, error) {
	file, err := p.Open(media)
	if err != nil {
		return platforms.Body{}, err
	}
	return platforms.Multipart(platforms.Values(field, value, "alt_text_custom", media.Alt), file.As("source")), nil
}

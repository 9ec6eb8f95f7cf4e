package threads

import (
	"context"
	"maps"

	"postern/platforms"
	"postern/platforms/meta"
)

func prepare(ctx context.Context, job *platforms.Job) (platforms.Delivery, error) {
	parent, err := job.ParentID()
	if err != nil {
		return platforms.Delivery{}, err
	}
	client, listing := placeOf(job, parent)
	chosen := platforms.OptionsOf[options](job.Options)
	if parent != "" {
		chosen = options{}
	}
	post := container(job.Media)
	maps.Copy(post.Form, platforms.Values("text", job.Text, "reply_to_id", parent, "link_attachment", chosen.Link, "topic_tag",
		chosen.Topic))
	return meta.Containers{
		Job: job, API: client, Get: client.Get,
		Make: "threads", Publish: "threads_publish", StatusFields: "status,error_message",
		Listing: &listing,
	}.Prepare(ctx, post)
}

func search(ctx context.Context, job *platforms.Job) (platforms.Matches, error) {
	parent, err := job.ParentID()
	if err != nil {
		return platforms.Matches{}, err
	}
	client, listing := placeOf(job, parent)
	return listing.Search(ctx, client.Get, job)
}

// Replies have their own permissions, and are not in the profile's listing.
func placeOf(job *platforms.Job, parent string) (platforms.API, meta.Listing) {
	const fields = "id,text,timestamp,permalink"
	if parent != "" {
		return api(job.Session).Optional(), meta.Listing{Path: meta.Path(parent, "replies"), Fields: fields}
	}
	return api(job.Session), meta.Listing{Path: meta.Path(job.Account.RemoteID, "threads"), Fields: fields}
}

func container(media []platforms.Media) meta.Container {
	switch len(media) {
	case 0:
		return meta.Container{Form: platforms.Values("media_type", "TEXT")}
	case 1:
		kind := "IMAGE"
		if media[0].IsVideo() {
			kind = "VIDEO"
		}
		return meta.Container{Form: platforms.Values("media_type", kind, "alt_text", media[0].Alt), Media: &media[0]}
	}
	carousel := meta.Container{Form: platforms.Values("media_type", "CAROUSEL")}
	for i := range media {
		carousel.Children = append(carousel.Children, container(media[i:i+1]))
	}
	return carousel
}

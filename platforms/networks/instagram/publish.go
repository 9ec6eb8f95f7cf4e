package instagram

import (
	"context"
	"strconv"

	"postern/platforms"
	"postern/platforms/meta"
)

var comments = meta.Listing{Fields: "id,text,timestamp"}

func posts(job *platforms.Job) meta.Listing {
	return meta.Listing{Path: meta.Path(job.Account.RemoteID, "media"), Fields: "id,caption,timestamp,permalink"}
}

func search(ctx context.Context, job *platforms.Job) (platforms.Matches, error) {
	switch {
	case job.Comment:
		return comments.SearchComments(ctx, API(job.Session), job)
	case platforms.OptionsOf[options](job.Options).Story:
		return platforms.Matches{}, platforms.Errorf(platforms.Refused, "A story has no text to look it up by.")
	}
	return posts(job).Search(ctx, getter(job.Session), job)
}

func prepare(ctx context.Context, job *platforms.Job) (platforms.Delivery, error) {
	if job.Comment {
		return meta.Comment(API(job.Session), job, comments)
	}
	chosen := platforms.OptionsOf[options](job.Options)
	flow := meta.Containers{
		Job: job, API: API(job.Session), Get: getter(job.Session),
		Make: "media", Publish: "media_publish", StatusFields: "status_code,status",
	}
	if !chosen.Story {
		flow.Listing = new(posts(job))
	}
	return flow.Prepare(ctx, container(job, chosen))
}

func container(job *platforms.Job, chosen options) meta.Container {
	holding := func(media platforms.Media, pairs ...string) meta.Container {
		return meta.Container{
			Form:  platforms.Values(append(pairs, "alt_text", media.Alt)...),
			Media: &media, Upload: media.IsVideo() && media.URL == "" && !job.Rules.Videos.Pulled,
		}
	}
	switch {
	case chosen.Story:
		return holding(job.Media[0], "media_type", "STORIES")
	case isReel(job.Part, chosen):
		reel := holding(job.Media[0], "media_type", "REELS", "caption", job.Text, "cover_url", chosen.CoverURL)
		if chosen.ShareToFeed != nil {
			reel.Form.Set("share_to_feed", strconv.FormatBool(*chosen.ShareToFeed))
		}
		if chosen.CoverTimestamp != nil {
			reel.Form.Set("thumb_offset", strconv.FormatInt(*chosen.CoverTimestamp, 10))
		}
		return reel
	case len(job.Media) == 1:
		return holding(job.Media[0], "caption", job.Text)
	}
	carousel := meta.Container{Form: platforms.Values("media_type", "CAROUSEL", "caption", job.Text)}
	for _, media := range job.Media {
		child := holding(media)
		if media.IsVideo() {
			child.Form.Set("media_type", "VIDEO")
		}
		carousel.Children = append(carousel.Children, child)
	}
	return carousel
}

package linkedin

import (
	"cmp"
	"context"

	"postern/platforms"
)

type share struct {
	Author         string       `json:"author"`
	Commentary     string       `json:"commentary"`
	Visibility     string       `json:"visibility"`
	LifecycleState string       `json:"lifecycleState"`
	Distribution   distribution `json:"distribution"`
	NoReshare      bool         `json:"isReshareDisabledByAuthor"`
	Content        content      `json:"content,omitzero"`
}

type distribution struct {
	Feed     string   `json:"feedDistribution"`
	Targets  []string `json:"targetEntities"`
	Channels []string `json:"thirdPartyDistributionChannels"`
}

type content struct {
	Media      asset `json:"media,omitzero"`
	MultiImage struct {
		Images []asset `json:"images"`
	} `json:"multiImage,omitzero"`
	Article article `json:"article,omitzero"`
}

type asset struct {
	ID    string `json:"id"`
	Alt   string `json:"altText,omitempty"`
	Title string `json:"title,omitempty"`
}

type article struct {
	Source       string `json:"source"`
	Title        string `json:"title"`
	Description  string `json:"description,omitempty"`
	Thumbnail    string `json:"thumbnail,omitempty"`
	ThumbnailAlt string `json:"thumbnailAltText,omitempty"`
}

func prepare(ctx context.Context, job *platforms.Job) (platforms.Delivery, error) {
	if job.Comment {
		return platforms.Delivery{Send: func(ctx context.Context) (platforms.Receipt, error) { return comment(ctx, job) }}, nil
	}
	assets, err := upload(ctx, job)
	if err != nil {
		return platforms.Delivery{}, err
	}
	post := share{
		Author: job.Account.RemoteID, Commentary: commentary(job.Text), Visibility: "PUBLIC", LifecycleState: "PUBLISHED",
		Distribution: distribution{Feed: "MAIN_FEED", Targets: []string{}, Channels: []string{}},
		Content:      contentOf(job, assets),
	}
	delivery := platforms.Delivery{Send: func(ctx context.Context) (platforms.Receipt, error) { return send(ctx, job, post) }}
	// No app may read a member's posts.
	if isPage(job.Account) {
		delivery.Find = func(ctx context.Context) (platforms.Receipt, error) {
			return job.PickFrom(matches(ctx, job, func(listed content) bool { return sameContent(post.Content, listed) }))
		}
	}
	return delivery, nil
}

func send(ctx context.Context, job *platforms.Job, post share) (platforms.Receipt, error) {
	urn, err := create(ctx, rest(job.Session), "/posts", post)
	if err == nil || !job.MayBePublished() {
		return receipt(urn), err
	}
	// The refusal of a duplicate names the earlier try, unless that post is another of ours.
	if earlier := duplicate().FindStringSubmatch(err.Error()); earlier != nil {
		if first, other := job.Pick([]platforms.Candidate{{Receipt: receipt(earlier[1]), Created: job.Sent()}}); other == nil {
			return first, nil
		}
	}
	return platforms.Receipt{}, err
}

func contentOf(job *platforms.Job, assets []asset) content {
	var c content
	var first asset
	if len(assets) > 0 {
		first = assets[0]
	}
	switch chosen := platforms.OptionsOf[options](job.Options); {
	case chosen.Link != "":
		c.Article = article{Source: chosen.Link, Title: job.Title, Description: chosen.LinkDescription, Thumbnail: first.ID,
			ThumbnailAlt: first.Alt}
	case len(assets) > 1:
		c.MultiImage.Images = assets
	default:
		c.Media = first
	}
	return c
}

// create returns the id of what it made, which comes in a header.
func create(ctx context.Context, api platforms.API, path string, value any) (string, error) {
	reply, err := api.Do(ctx, platforms.Request{Path: path, Body: platforms.JSON(value)}, nil)
	if err != nil {
		return "", err
	}
	var inBody platforms.ID
	reply.Decode(platforms.Member("id", &inBody))
	id := cmp.Or(reply.Header.Get("X-Restli-Id"), string(inBody))
	return id, api.Session.Expect(nil, "id", id != "")
}

func receipt(urn string) platforms.Receipt { return platforms.Receipt{ID: urn, URL: permalink(urn)} }

func permalink(urn string) string { return "https://www.linkedin.com/feed/update/" + urn }

// comment uses the older API, since the versioned one is closed to self-serve apps.
func comment(ctx context.Context, job *platforms.Job) (platforms.Receipt, error) {
	post := job.Earlier[0].ID
	id, err := create(ctx, v2(job.Session).Optional(), "/socialActions/"+encode(post)+"/comments", struct {
		Actor   string            `json:"actor"`
		Object  string            `json:"object"`
		Message map[string]string `json:"message"`
	}{job.Account.RemoteID, post, map[string]string{"text": job.Text}})
	return platforms.Receipt{ID: id}, err
}

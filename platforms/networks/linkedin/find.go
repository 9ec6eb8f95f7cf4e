package linkedin

import (
	"context"
	"slices"
	"strconv"
	"time"

	"postern/platforms"
)

const listedPerPage, maxListedPages = 50, 20

func search(ctx context.Context, job *platforms.Job) (platforms.Matches, error) {
	if !isPage(job.Account) || job.Comment {
		return platforms.Matches{}, platforms.Errorf(platforms.Refused, "LinkedIn lets only a Page's own posts be looked up.")
	}
	// The uploads' ids are unknown, so only their number is compared.
	shape := contentOf(job, make([]asset, len(job.Media)))
	return platforms.Uncertain(matches(ctx, job, func(listed content) bool {
		return listed.Article.Source == shape.Article.Source && len(listed.MultiImage.Images) == len(shape.MultiImage.Images)
	}))
}

// matches lists the Page's posts that have the job's text, and content that fits.
func matches(ctx context.Context, job *platforms.Job, fits func(content) bool) (found []platforms.Candidate, err error) {
	query := platforms.Values("q", "author", "author", job.Account.RemoteID, "sortBy", "LAST_MODIFIED", "count",
		strconv.Itoa(listedPerPage))
	for page := range maxListedPages {
		var posts []struct {
			ID         string  `json:"id"`
			CreatedAt  int64   `json:"createdAt"`
			ModifiedAt int64   `json:"lastModifiedAt"`
			Commentary string  `json:"commentary"`
			Content    content `json:"content"`
		}
		if err := rest(job.Session).Optional().Get(ctx, "/posts", query, platforms.Member("elements", &posts)); err != nil {
			return nil, err
		}
		var modified time.Time
		for _, listed := range posts {
			modified = time.UnixMilli(max(listed.CreatedAt, listed.ModifiedAt))
			if sameCommentary(commentary(job.Text), listed.Commentary) && fits(listed.Content) {
				found = append(found, platforms.Candidate{Receipt: receipt(listed.ID), Created: time.UnixMilli(listed.CreatedAt)})
			}
		}
		if len(posts) < listedPerPage || modified.Before(job.Since()) {
			break
		}
		query.Set("start", strconv.Itoa((page+1)*listedPerPage))
	}
	return found, nil
}

func sameContent(a, b content) bool {
	return a.Media.ID == b.Media.ID && a.Article.Source == b.Article.Source &&
		slices.EqualFunc(a.MultiImage.Images, b.MultiImage.Images, func(x, y asset) bool { return x.ID == y.ID })
}

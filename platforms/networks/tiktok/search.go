package tiktok

import (
	"context"
	"strings"
	"time"

	"postern/platforms"
)

const (
	maxListedPages = 25
	// A listed caption may be cut to this many characters.
	listedCaption = 150
)

// search reads the creator's public posts. One that is private, or waits in the inbox, is not among them.
func search(ctx context.Context, job *platforms.Job) (matches platforms.Matches, err error) {
	request := struct {
		Count  int   `json:"max_count"`
		Cursor int64 `json:"cursor,omitempty"`
	}{Count: 20}
	for range maxListedPages {
		var page struct {
			Videos []struct {
				video
				Caption string `json:"video_description"`
				Created int64  `json:"create_time"`
			} `json:"videos"`
			Cursor int64 `json:"cursor"`
			More   bool  `json:"has_more"`
		}
		if err := optional(job.Session).post(ctx, "/video/list/?fields=id,share_url,video_description,create_time", request, &page); err != nil {
			return matches, err
		}
		var created time.Time
		for _, listed := range page.Videos {
			created = time.Unix(listed.Created, 0)
			if sameCaption(listed.Caption, job.Text) {
				matches.Candidates = append(matches.Candidates,
					platforms.Candidate{Receipt: platforms.Receipt{ID: string(listed.ID), URL: listed.ShareURL}, Created: created})
			}
		}
		if !page.More || created.Before(job.Since()) {
			break
		}
		request.Cursor = page.Cursor
	}
	return matches, nil
}

func sameCaption(listed, written string) bool {
	cut := platforms.UTF16.Count(listed) >= listedCaption
	listed, written = strings.Join(strings.Fields(listed), " "), strings.Join(strings.Fields(written), " ")
	return listed == written || cut && strings.HasPrefix(written, listed)
}

package x

import (
	"cmp"
	"context"
	"strings"

	"postern/platforms"
)

func readFigures(ctx context.Context, s *platforms.Session, ids []string) (map[string]platforms.Figures, error) {
	var posts envelope[[]struct {
		ID      string `json:"id"`
		Metrics struct {
			Impressions *int64 `json:"impression_count"`
			Likes       *int64 `json:"like_count"`
			Replies     *int64 `json:"reply_count"`
			Retweets    *int64 `json:"retweet_count"`
			Reposts     *int64 `json:"repost_count"`
			Quotes      int64  `json:"quote_count"`
		} `json:"public_metrics"`
	}]
	query := platforms.Values("ids", strings.Join(ids, ","), "tweet.fields", "public_metrics")
	reply, err := API(s).Do(ctx, platforms.Request{Path: "/tweets", Query: query}, &posts)
	// A refusal with status 200 means that every one of the posts is gone.
	if err != nil && (platforms.KindOf(err) != platforms.Refused || reply == nil || !reply.OK()) {
		return nil, err
	}
	figures := make(map[string]platforms.Figures, len(posts.Data))
	for _, post := range posts.Data {
		m := post.Metrics
		shares := cmp.Or(m.Retweets, m.Reposts)
		if shares != nil {
			*shares += m.Quotes
		}
		figures[post.ID] = platforms.Figures{Views: m.Impressions, Likes: m.Likes, Comments: m.Replies, Shares: shares}
	}
	return figures, nil
}

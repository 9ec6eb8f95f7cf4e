package threads

import (
	"context"

	"postern/platforms"
	"postern/platforms/meta"
)

func metrics(ctx context.Context, get meta.Getter, id string) (platforms.Figures, error) {
	figures, err := meta.Insights(ctx, get, id, platforms.Values("metric", "views,likes,replies,reposts,quotes,shares"))
	var shares *int64
	for _, name := range []string{"reposts", "quotes", "shares"} {
		if shares == nil {
			shares = figures[name]
		} else if figures[name] != nil {
			*shares += *figures[name]
		}
	}
	return platforms.Figures{Views: figures["views"], Likes: figures["likes"], Comments: figures["replies"], Shares: shares}, err
}

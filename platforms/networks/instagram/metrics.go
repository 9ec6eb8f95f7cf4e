package instagram

import (
	"context"

	"postern/platforms"
	"postern/platforms/meta"
)

func metrics(ctx context.Context, get meta.Getter, id string) (platforms.Figures, error) {
	figures, err := meta.Insights(ctx, get, id, platforms.Values("metric", "views,likes,comments,shares"))
	if meta.IsRefused(err) {
		// A story has no likes or comments, and one wrong name fails the whole call.
		figures, err = meta.Insights(ctx, get, id, platforms.Values("metric", "views,shares"))
	}
	return platforms.Figures{
		Views: figures["views"], Likes: figures["likes"], Comments: figures["comments"], Shares: figures["shares"],
	}, err
}

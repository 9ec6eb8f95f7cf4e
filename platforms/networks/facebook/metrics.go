package facebook

import (
	"context"

	"postern/platforms"
	"postern/platforms/meta"
)

func metrics(ctx context.Context, get meta.Getter, id string) (platforms.Figures, error) {
	var post struct {
		Shares   struct{ Count *int64 }
		Comments struct {
			Summary struct {
				Total *int64 `json:"total_count"`
			}
		}
	}
	if err := get(ctx, meta.Path(id), meta.Fields("shares,comments.limit(0).summary(true)"), &post); err != nil {
		return platforms.Figures{}, err
	}
	const views, reactions = "post_media_view", "post_reactions_by_type_total"
	figures, err := meta.Insights(ctx, get, id, platforms.Values("metric", views+","+reactions, "period", "lifetime"))
	if meta.IsRefused(err) {
		err = nil // without read_insights, the counts above still stand
	}
	return platforms.Figures{
		Views: figures[views], Likes: figures[reactions], Comments: post.Comments.Summary.Total, Shares: post.Shares.Count,
	}, err
}

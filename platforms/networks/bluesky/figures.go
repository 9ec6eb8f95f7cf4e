package bluesky

import (
	"context"
	"net/url"

	"postern/platforms"
)

// readFigures counts quotes as shares, with reposts. Bluesky counts no views, and leaves out a deleted post.
func readFigures(ctx context.Context, s *platforms.Session, uris []string) (map[string]platforms.Figures, error) {
	var posts []struct {
		URI     string `json:"uri"`
		Likes   *int64 `json:"likeCount"`
		Replies *int64 `json:"replyCount"`
		Reposts *int64 `json:"repostCount"`
		Quotes  int64  `json:"quoteCount"`
	}
	if err := pds(s).Get(ctx, "app.bsky.feed.getPosts", url.Values{"uris": uris}, platforms.Member("posts", &posts)); err != nil {
		return nil, err
	}
	figures := make(map[string]platforms.Figures, len(posts))
	for _, post := range posts {
		if post.Reposts != nil {
			*post.Reposts += post.Quotes
		}
		figures[post.URI] = platforms.Figures{Likes: post.Likes, Comments: post.Replies, Shares: post.Reposts}
	}
	return figures, nil
}

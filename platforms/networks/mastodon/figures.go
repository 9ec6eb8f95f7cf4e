package mastodon

import (
	"context"
	"net/http"
	"net/url"

	"postern/platforms"
)

func readFigures(ctx context.Context, s *platforms.Session, ids []string) (map[string]platforms.Figures, error) {
	statuses, err := readStatuses(ctx, s, ids)
	if err != nil {
		return nil, err
	}
	figures := make(map[string]platforms.Figures, len(statuses))
	for _, read := range statuses {
		if read.Reblogs != nil {
			*read.Reblogs += read.Quotes
		}
		figures[string(read.ID)] = platforms.Figures{Likes: read.Favourites, Comments: read.Replies, Shares: read.Reblogs}
	}
	return figures, nil
}

// readStatuses leaves out those that were deleted.
func readStatuses(ctx context.Context, s *platforms.Session, ids []string) ([]status, error) {
	server := api(s, s.Account.Server).Optional()
	var statuses []status
	if platforms.FactsOf[facts](s.Account).APIVersion > 0 {
		err := server.Get(ctx, "/api/v1/statuses", url.Values{"id[]": ids}, &statuses)
		return statuses, err
	}
	for _, id := range ids {
		var read status
		reply, err := server.Do(ctx, platforms.Request{Path: "/api/v1/statuses/" + url.PathEscape(id)}, &read)
		if err == nil {
			statuses = append(statuses, read)
		} else if !reply.Has(http.StatusNotFound) {
			return nil, err
		}
	}
	return statuses, nil
}

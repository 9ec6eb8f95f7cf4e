package pinterest

import (
	"context"
	"net/http"
	"net/url"
	"time"

	"postern/platforms"
)

// Pinterest looks back 90 days at most; one fewer is safe around midnight.
const daysBack = 89

func readFigures(ctx context.Context, s *platforms.Session, ids []string) (map[string]platforms.Figures, error) {
	figures := map[string]platforms.Figures{}
	if inSandbox(s) {
		return figures, nil
	}
	today := time.Now().UTC()
	query := platforms.Values(
		"start_date", today.AddDate(0, 0, -daysBack).Format(time.DateOnly), "end_date", today.Format(time.DateOnly),
		"metric_types", "IMPRESSION,SAVE,TOTAL_COMMENTS,TOTAL_REACTIONS",
	)
	for _, id := range ids {
		var report struct {
			Summary  counts `json:"summary_metrics"`
			Lifetime counts `json:"lifetime_metrics"`
		}
		request := platforms.Request{Path: "/pins/" + url.PathEscape(id) + "/analytics", Query: query}
		reply, err := api(s).Do(ctx, request, platforms.Member("all", &report))
		if reply.Has(http.StatusNotFound) {
			continue
		}
		if err != nil {
			return figures, err
		}
		figures[id] = platforms.Figures{
			Views: report.Summary.count("IMPRESSION"), Shares: report.Summary.count("SAVE"),
			Likes: report.Lifetime.count("TOTAL_REACTIONS"), Comments: report.Lifetime.count("TOTAL_COMMENTS"),
		}
	}
	return figures, nil
}

// A count may be written as 12.0.
type counts map[string]*float64

func (f counts) count(name string) *int64 {
	if f[name] == nil {
		return nil
	}
	return new(int64(*f[name]))
}

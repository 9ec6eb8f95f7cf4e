package scheduler

import (
	"context"
	"time"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/analytics"
	"postern/internal/service/posts"
	"postern/server/tool"
)

type analyticsRow struct {
	ID        string  `json:"id"`
	Platform  string  `json:"platform"`
	AccountID string  `json:"social_account_id"`
	ContentID *string `json:"content_id"`
	URL       *string `json:"url"`
	Excerpt   string  `json:"excerpt"`
	db.Figures
	// Subscribers is an account's figure, which no network gives by post.
	Subscribers *int64         `json:"subscribers"`
	Date        *string        `json:"metric_date"`
	CollectedAt db.Time        `json:"collected_at"`
	AgeSeconds  *int64         `json:"age_seconds"`
	Extra       analyticsExtra `json:"extra"`
	WorkspaceID string         `json:"principal_id"`
	CreatedAt   db.Time        `json:"created_at"`
	UpdatedAt   db.Time        `json:"updated_at"`
}

type analyticsExtra struct {
	Note string `json:"note,omitempty"`
}

const excerptLength = 80

func showFigures(row analytics.Row) analyticsRow {
	post := row.Post
	out := analyticsRow{
		ID: post.ID, Platform: post.Network, AccountID: post.AccountID, ContentID: app.Nullable(post.RemoteID), URL: app.Nullable(post.URL),
		Excerpt: fault.Clip(post.Text, excerptLength), Figures: row.Figures, CollectedAt: row.CollectedAt, Extra: analyticsExtra{row.Note},
		WorkspaceID: row.Account.WorkspaceID, CreatedAt: post.SentAt, UpdatedAt: row.CollectedAt,
	}
	if row.CollectedAt != 0 {
		out.Date, out.AgeSeconds = new(row.CollectedAt.Day()), new(int64(db.Now().Sub(row.CollectedAt)/time.Second))
	}
	return out
}

func (s *scheduler) getAccountAnalytics() *tool.Tool {
	type arguments struct {
		pageIn
		ContentID string `json:"content_id" doc:"Only the post with this content_id, from list_content_history."`
		Days      int    `json:"days" doc:"Only posts published in this many past days. Not used with from, to or content_id." arg:"min=1,max=90,default=30"`
	}
	return tool.New(tool.Spec{
		Name: "get_account_analytics", Title: "Get post analytics", Needs: access.Read, Hints: tool.Hints{ReadOnly: true, OpenWorld: true}, Choices: s.choices,
		Doc: "Get each published post's views, likes, comments and shares so far, newest post first. A figure that the network does not give is null. " +
			"age_seconds is how old the figures are, created_at is when the post went out, and extra.note says why figures are missing or old.",
	}, func(ctx context.Context, call *app.Call, in arguments) ([]analyticsRow, error) {
		query := in.query()
		if in.From == "" && in.To == "" && in.ContentID == "" {
			query.From = analytics.Since(in.Days)
		}
		return s.figures(ctx, call, query, in.ContentID)
	})
}

func (s *scheduler) figures(ctx context.Context, call *app.Call, query posts.Query, contentID string) ([]analyticsRow, error) {
	figures := s.App.Analytics
	rows, err := figures.Latest(call.Caller, query, contentID)
	if err == nil {
		err = figures.Freshen(ctx, rows)
	}
	out := make([]analyticsRow, len(rows))
	for i, row := range rows {
		out[i] = showFigures(row)
	}
	return out, err
}

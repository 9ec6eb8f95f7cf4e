package scheduler

import (
	"context"
	"time"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/service/analytics"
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

const maxExcerpt = 80

func showFigures(call *app.Call, rows []analytics.Row) []analyticsRow {
	shown := make([]analyticsRow, len(rows))
	for i, row := range rows {
		post := row.Post
		shown[i] = analyticsRow{
			ID: post.ID, Platform: post.Network, AccountID: post.AccountID, ContentID: app.Nullable(post.RemoteID),
			URL: app.Nullable(post.URL), Excerpt: fault.Clip(post.Text, maxExcerpt), Figures: row.Figures,
			CollectedAt: row.CollectedAt, WorkspaceID: row.Account.WorkspaceID, CreatedAt: post.SentAt, UpdatedAt: row.CollectedAt,
			Extra: analyticsExtra{phrase.List{row.Note}.For(call.Audience)},
		}
		if row.CollectedAt != 0 {
			shown[i].Date = new(row.CollectedAt.Day())
			shown[i].AgeSeconds = new(int64(db.Now().Sub(row.CollectedAt) / time.Second))
		}
	}
	return shown
}

func (s *scheduler) getAccountAnalytics() *tool.Tool {
	type arguments struct {
		pageIn
		ContentID string `json:"content_id" doc:"Only the post with this content_id, from list_content_history."`
		Days      int    `json:"days" doc:"Only posts published in this many past days. Not used with from, to or content_id." arg:"min=1,max=90,default=30"`
	}
	return tool.Around(app.ListFigures, tool.Spec{
		Title: "Get post analytics", Hints: tool.Hints{ReadOnly: true, OpenWorld: true}, Choices: s.choices,
		Doc: "Get each published post's views, likes, comments and shares so far, newest post first. A figure that the network does not give is null. " +
			"age_seconds is how old the figures are, created_at is when the post went out, and extra.note says why figures are missing or old.",
	}, func(ctx context.Context, call *app.Call, in arguments) ([]analyticsRow, error) {
		query := in.query()
		if in.From == "" && in.To == "" && in.ContentID == "" {
			query.From = analytics.Since(in.Days)
		}
		query.RemoteID = in.ContentID
		rows, err := app.ListFigures.Do(ctx, call, query)
		return showFigures(call, rows), err
	})
}

func (s *scheduler) getPostAnalytics() *tool.Tool {
	return tool.Around(app.GetFigures, tool.Spec{
		Title: "Get one post's analytics", Hints: tool.Hints{ReadOnly: true, OpenWorld: true},
		Doc: "Get a published post's views, likes, comments and shares so far.",
	}, func(ctx context.Context, call *app.Call, in postIDIn) ([]analyticsRow, error) {
		rows, err := app.GetFigures.Do(ctx, call, in.PostID)
		return showFigures(call, rows), err
	})
}

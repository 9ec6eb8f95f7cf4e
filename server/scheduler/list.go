package scheduler

import (
	"context"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/posts"
	"postern/server/tool"
)

type pageIn struct {
	Platform  string `json:"platform" doc:"Only this platform." arg:"choices=platform,aka=network"`
	AccountID string `json:"social_account_id" doc:"Only this account." arg:"aka=account|account_id"`
	From      string `json:"from" doc:"Only from this ISO 8601 time, or from the start of this date (2027-03-01)." arg:"aka=since|start"`
	To        string `json:"to" doc:"Only up to this time, or to the end of this date." arg:"aka=until|end"`
	zoneIn
	Limit int    `json:"limit" doc:"The most rows to return. A full page means that there may be more." arg:"min=1,max=100,default=20,aka=page_size|count"`
	After string `json:"after" doc:"For the next page: the id of the last row of this one." arg:"aka=cursor|page|offset"`
}

func (in pageIn) query() posts.Query {
	return posts.Query{
		Network: in.Platform, AccountID: in.AccountID, From: in.From, To: in.To, Timezone: in.Timezone, After: in.After, Limit: in.Limit,
	}
}

func (s *scheduler) listScheduledPosts() *tool.Tool {
	type arguments struct {
		Status db.Status `json:"status" doc:"Only this status. By default, all but posted." arg:"choices=status"`
		pageIn
		BatchID string `json:"batch_id" doc:"Only this batch."`
	}
	return tool.Around(app.ListPosts, tool.Spec{
		Title: "List posts", Hints: tool.Hints{ReadOnly: true}, Choices: s.choices,
		Doc: "List posts by their time, earliest first: scheduled ones, drafts, and those that failed or were cancelled. " +
			"Published posts are left out unless status is posted. On a very long page texts are cut with …; get_post has the whole post.",
	}, func(ctx context.Context, call *app.Call, in arguments) ([]app.Listed, error) {
		query := in.query()
		query.BatchID = in.BatchID
		query.Statuses = app.StatusesExcept(db.Posted)
		if in.Status != "" {
			query.Statuses = []db.Status{in.Status}
		}
		p, err := app.ListPosts.Do(ctx, call, query)
		if err != nil {
			return nil, err
		}
		return app.ShowPage(app.Shorten(p)), nil
	})
}

type historyRow struct {
	ID          string         `json:"id"`
	Platform    string         `json:"platform"`
	ContentID   *string        `json:"content_id"`
	URL         *string        `json:"media_url"`
	Status      db.Status      `json:"status"`
	WorkspaceID string         `json:"principal_id"`
	AccountID   string         `json:"social_account_id"`
	PostID      string         `json:"scheduled_post_id"`
	Title       *string        `json:"title"`
	Description string         `json:"description"`
	MediaType   string         `json:"media_type"`
	BatchID     string         `json:"batch_id"`
	CreatedVia  string         `json:"created_via"`
	Extra       extra          `json:"extra"`
	CreatedAt   db.Time        `json:"created_at"`
	Account     app.AccountRef `json:"social_accounts"`
}

type extra struct {
	Error string `json:"error_message,omitempty"`
}

func (s *scheduler) listContentHistory() *tool.Tool {
	return tool.Around(app.ListHistory, tool.Spec{
		Title: "List what went out", Hints: tool.Hints{ReadOnly: true}, Choices: s.choices,
		Doc: "List the posts that went out, wholly, partly or perhaps (see status), newest first. " +
			"content_id is the network's id, media_url the post's link, and created_at when it was sent.",
	}, func(ctx context.Context, call *app.Call, in pageIn) ([]historyRow, error) {
		p, err := app.ListHistory.Do(ctx, call, in.query())
		if err != nil {
			return nil, err
		}
		rows := make([]historyRow, len(p.Posts))
		for i, post := range app.Shorten(p).Posts {
			rows[i] = historyRow{
				ID: post.ID, Platform: post.Network, ContentID: app.Nullable(post.RemoteID), URL: app.Nullable(post.URL), Status: post.Status,
				WorkspaceID: call.Workspace.ID, AccountID: post.AccountID, PostID: post.ID, Title: app.Nullable(post.Title), Description: post.Text,
				MediaType: post.MediaType, BatchID: post.BatchID, CreatedVia: post.CreatedVia, Extra: extra{post.Error}, CreatedAt: post.SentAt,
				Account: app.RefTo(p.Accounts[post.AccountID]),
			}
		}
		return rows, nil
	})
}

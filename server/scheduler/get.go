package scheduler

import (
	"context"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/when"
	"postern/internal/service/access"
	"postern/internal/service/posts"
	"postern/server/tool"
)

type shownContent struct {
	PostType    string `json:"post_type"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description"`
	db.Extras
}

func showContent(post *db.Post) shownContent {
	return shownContent{post.MediaType, post.Title, post.Text, post.Extras}
}

// Post is get_post's result.
type Post struct {
	ID          string    `json:"id"`
	Status      db.Status `json:"status"`
	Platform    string    `json:"platform"`
	AccountID   string    `json:"social_account_id"`
	ScheduledAt db.Time   `json:"scheduled_at"`
	LocalTime   string    `json:"scheduled_at_local,omitempty"`
	PostedAt    db.Time   `json:"posted_at"`
	URL         *string   `json:"url"`
	ContentID   *string   `json:"content_id"`
	shownContent
	Revision         int64      `json:"revision"`
	AwaitingApproval bool       `json:"awaiting_approval"`
	WaitingFor       string     `json:"waiting_for,omitempty"`
	Step             string     `json:"step,omitempty"`
	NextAttemptAt    db.Time    `json:"next_attempt_at,omitempty"`
	Attempts         int64      `json:"attempts"`
	Steps            []db.Step  `json:"steps"`
	LiveParts        []LivePart `json:"live_parts,omitempty"`
	Warnings         []string   `json:"warnings,omitempty"`
	Error            *string    `json:"error_message"`
	Note             string     `json:"note,omitempty"`
	BatchID          string     `json:"batch_id"`
	RepeatID         string     `json:"repeat_id,omitempty"`
	// Repeats is the rule of the series that copies this post, and so shares its approval.
	Repeats    string  `json:"repeats,omitempty"`
	CreatedVia string  `json:"created_via"`
	CreatedBy  string  `json:"created_by"`
	CreatedAt  db.Time `json:"created_at"`
}

// LivePart is a part of a thread, or a first comment, that is public.
type LivePart struct {
	Part      int    `json:"part"`
	ContentID string `json:"content_id"`
	URL       string `json:"url,omitempty"`
}

func (s *scheduler) getPost() *tool.Tool {
	return tool.New(tool.Spec{
		Name: "get_post", Title: "Read a post", Needs: access.Read, Hints: tool.Hints{ReadOnly: true},
		Doc: "Read one post: its content, status, link, each step taken and the last error. Statuses: draft (not sent until scheduled or approved), scheduled, processing, posted, " +
			"failed (the failed step published nothing; see retry_posts), unconfirmed (it may be public; only a person can settle it), handed_over (in a TikTok creator's inbox), cancelled.",
	}, func(_ context.Context, call *app.Call, in postIDIn) (Post, error) {
		post, err := posts.Get(s.Store.Reader, call.Scope(), in.PostID)
		if err != nil {
			return Post{}, err
		}
		return ShowPost(s.App, call.Caller, &post)
	})
}

// ShowPost describes a post whole.
func ShowPost(c *app.App, caller access.Caller, post *db.Post) (Post, error) {
	progress, err := c.Posts.Progress(post)
	if err != nil {
		return Post{}, err
	}
	out := Post{
		ID: post.ID, Status: post.Status, Platform: post.Network, AccountID: post.AccountID,
		ScheduledAt: post.ScheduledAt, LocalTime: when.Local(post.ScheduledAt.UTC(), caller.Settings.Zone),
		URL: nullable(post.URL), ContentID: nullable(post.RemoteID), shownContent: showContent(post),
		Revision: post.Revision, AwaitingApproval: post.NeedsApproval && post.Status == db.Draft,
		Step: progress.Step, Attempts: post.Attempts, Steps: append([]db.Step{}, post.Steps...), Warnings: progress.Warnings, Error: nullable(post.Error),
		BatchID: post.BatchID, RepeatID: post.RepeatID, CreatedVia: post.CreatedVia, CreatedBy: post.Author, CreatedAt: post.CreatedAt,
	}
	if repeat, err := posts.RepeatOf(c.Store.Reader, post); err != nil {
		return out, err
	} else if repeat != nil && repeat.PostID == post.ID {
		out.Repeats = repeat.Rule()
	}
	if network := c.Networks.Find(post.Network); network != nil {
		out.Note = network.Note
	}
	for i, part := range progress.Parts {
		if part.Done && part.Receipt != nil && len(progress.Parts) > 1 {
			out.LiveParts = append(out.LiveParts, LivePart{i + 1, part.Receipt.ID, part.Receipt.URL})
		}
	}
	switch post.Status {
	case db.Posted:
		out.PostedAt = post.SentAt
	case db.Processing, db.Scheduled:
		if post.Status == db.Processing {
			out.NextAttemptAt = post.NextAt
		}
		obstacle, err := c.Posts.Obstacle(c.Store.Reader, post)
		if obstacle != nil {
			out.WaitingFor = obstacle.Reason
		}
		return out, err
	}
	return out, nil
}

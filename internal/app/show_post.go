package app

import (
	"postern/db"
	"postern/internal/lib/when"
	"postern/internal/service/posts"
)

// ShownContent is what a post says.
type ShownContent struct {
	PostType    string `json:"post_type"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description"`
	db.Extras
}

// ShowContent describes what a post says.
func ShowContent(post *db.Post) ShownContent {
	return ShownContent{post.MediaType, post.Title, post.Text, post.Extras}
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
	ShownContent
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

// ShowPost describes a post whole.
func ShowPost(call *Call, post *db.Post) (Post, error) {
	progress, err := call.App.Posts.Progress(post)
	if err != nil {
		return Post{}, err
	}
	out := Post{
		ID: post.ID, Status: post.Status, Platform: post.Network, AccountID: post.AccountID,
		ScheduledAt: post.ScheduledAt, LocalTime: when.Local(post.ScheduledAt.UTC(), call.Settings.Zone),
		URL: Nullable(post.URL), ContentID: Nullable(post.RemoteID), ShownContent: ShowContent(post),
		Revision: post.Revision, AwaitingApproval: post.NeedsApproval && post.Status == db.Draft,
		Step: progress.Step, Attempts: post.Attempts, Steps: append([]db.Step{}, post.Steps...),
		Warnings: progress.Warnings, Error: Nullable(post.Error),
		BatchID: post.BatchID, RepeatID: post.RepeatID, CreatedVia: post.CreatedVia, CreatedBy: post.Author, CreatedAt: post.CreatedAt,
	}
	if repeat, err := posts.RepeatOf(call.Reader, post); err != nil {
		return out, err
	} else if repeat != nil && repeat.PostID == post.ID {
		out.Repeats = repeat.Rule()
	}
	if network := call.App.Networks.Find(post.Network); network != nil {
		out.Note = network.Note
	}
	for i, part := range progress.Parts {
		if part.Done && part.Receipt != nil && !part.Removed && len(progress.Parts) > 1 {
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
		obstacle, err := call.App.Posts.Obstacle(call.Reader, post)
		if obstacle != nil {
			out.WaitingFor = obstacle.Reason.For(call.Audience)
		}
		return out, err
	}
	return out, nil
}

// Nullable is a string that is null in JSON when empty.
func Nullable(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

package app

import (
	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/when"
	"postern/internal/service/posts"
)

// Listed is a row of list_scheduled_posts.
type Listed struct {
	ID               string     `json:"id"`
	ScheduledAt      db.Time    `json:"scheduled_at"`
	LocalTime        string     `json:"scheduled_at_local,omitempty"`
	Status           db.Status  `json:"status"`
	AwaitingApproval bool       `json:"awaiting_approval,omitempty"`
	Platform         string     `json:"platform"`
	Title            *string    `json:"post_title"`
	Description      string     `json:"post_description"`
	Error            *string    `json:"error_message"`
	MediaType        string     `json:"media_type"`
	MediaPath        string     `json:"media_storage_path"`
	BatchID          string     `json:"batch_id"`
	RepeatID         string     `json:"repeat_id,omitempty"`
	CreatedVia       string     `json:"created_via"`
	URL              string     `json:"url,omitempty"`
	Account          AccountRef `json:"social_accounts"`
}

// ShowPage describes a page of posts.
func ShowPage(p *posts.Page) []Listed {
	rows := make([]Listed, len(p.Posts))
	for i := range p.Posts {
		post := &p.Posts[i]
		rows[i] = Listed{
			ID: post.ID, ScheduledAt: post.ScheduledAt, Status: post.Status,
			AwaitingApproval: post.NeedsApproval && post.Status == db.Draft,
			Platform:         post.Network, Title: Nullable(post.Title), Description: post.Text,
			Error: Nullable(post.Error), MediaType: post.MediaType,
			MediaPath: post.MediaPath, BatchID: post.BatchID, RepeatID: post.RepeatID, CreatedVia: post.CreatedVia,
			URL: post.URL, Account: RefTo(p.Accounts[post.AccountID]),
		}
		if p.Zone != nil {
			rows[i].LocalTime = when.Local(post.ScheduledAt.UTC(), p.Zone)
		}
	}
	return rows
}

// Repeat is a row of list_repeats.
type Repeat struct {
	ID          string  `json:"id"`
	AccountID   string  `json:"social_account_id"`
	Rule        string  `json:"repeats"`
	Draft       bool    `json:"draft"`
	PostID      string  `json:"next_post_id,omitempty"`
	NextAt      db.Time `json:"next_at"`
	Description string  `json:"description"`
	CreatedBy   string  `json:"created_by"`
}

// Some clients drop a result of over 25,000 tokens.
const maxPageTextBytes = 40_000

// Shorten cuts the texts of a page that would be too long for an agent.
func Shorten(page *posts.Page) *posts.Page {
	total := 0
	for i := range page.Posts {
		total += len(page.Posts[i].Text)
	}
	if total <= maxPageTextBytes {
		return page
	}
	for i := range page.Posts {
		page.Posts[i].Text = fault.Clip(page.Posts[i].Text, maxPageTextBytes/2/len(page.Posts))
	}
	return page
}

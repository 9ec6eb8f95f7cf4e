package db

import "encoding/json"

// Decision is what a person made of a draft.
type Decision string

// The decisions.
const (
	Approved         Decision = "approved"
	ChangesRequested Decision = "changes_requested"
	Rejected         Decision = "rejected"
)

// Version is a post as it once was.
type Version struct {
	Revision    int64 `json:"revision"`
	ScheduledAt Time  `json:"scheduled_at"`
	// Content is nil if it was too long to keep.
	Content *Content `json:"content"`
}

// AwaitsApproval reports a draft that only a person can release, and that they have not sent back.
func (p *Post) AwaitsApproval() bool { return awaitsApproval(p.Status, p.NeedsApproval, p.Decision) }

// AwaitsApproval is as for a Post.
func (p *PostSummary) AwaitsApproval() bool {
	return awaitsApproval(p.Status, p.NeedsApproval, p.Decision)
}

func awaitsApproval(status Status, needsApproval bool, decision Decision) bool {
	return status == Draft && needsApproval && decision != ChangesRequested
}

// SQLite uses the index of declined posts only if a statement repeats its condition.
const isDeclined = `(decision = 'changes_requested' OR decision = 'rejected')`

// Declined chooses the posts that have stood as ChangesRequested, or as Rejected, since a time.
type Declined struct {
	Decision Decision
	Since    Time
	// AuthorID is "" for every author's.
	AuthorID string
}

func (d Declined) in(scope Scope) filter {
	f := scope.where()
	f.and(true, isDeclined+` AND decision = ? AND updated_at >= ?`, d.Decision, d.Since)
	f.and(d.AuthorID != "", `author_id = ?`, d.AuthorID)
	return f
}

// DeclinedPosts lists those in scope. The latest is first.
func (r Reader) DeclinedPosts(scope Scope, which Declined, limit int) ([]PostSummary, error) {
	f := which.in(scope)
	return summaryTable.all(r, `INDEXED BY posts_declined`+f.sql+` ORDER BY updated_at DESC LIMIT +?`, append(f.args, limit)...)
}

// CountDeclinedPosts counts what DeclinedPosts would list.
func (r Reader) CountDeclinedPosts(scope Scope, which Declined, limit int) (int, error) {
	f := which.in(scope)
	return one[int](r, `SELECT count(*) FROM (SELECT 1 FROM posts INDEXED BY posts_declined`+f.sql+` LIMIT +?)`, append(f.args, limit)...)
}

// DeclinedContent is what a post said when a person rejected it or sent it back. The post may have changed since, or be gone.
type DeclinedContent struct {
	ID, WorkspaceID, PostID string
	Fingerprint             int64
	Options                 map[string]json.RawMessage `db:",json"`
	Decision                Decision
	Note                    string
}

var declinedContentTable = tableOf[DeclinedContent]("declined_content", "id", nil)

// DeclinedLike lists the declined content that has a post's fingerprint. The latest is first.
func (r Reader) DeclinedLike(p *Post) ([]DeclinedContent, error) {
	hasAny, err := AskOnce(r, Question{Name: "declined", WorkspaceID: p.WorkspaceID}, func() (bool, error) {
		return one[bool](r, `SELECT EXISTS (SELECT 1 FROM declined_content WHERE workspace_id = ?)`, p.WorkspaceID)
	})
	if !hasAny {
		return nil, err
	}
	return declinedContentTable.all(r, `WHERE workspace_id = ? AND fingerprint = ? ORDER BY id DESC`, p.WorkspaceID, p.Fingerprint)
}

// PostsByKeyPrefix lists the posts in scope whose idempotency key is the prefix, a colon and anything. It stops at a limit.
func (r Reader) PostsByKeyPrefix(scope Scope, prefix string, limit int) ([]Post, error) {
	f := scope.where()
	// A semicolon is the character after a colon.
	f.and(true, `immediate IN (0, 1) AND idempotency_key > ? AND idempotency_key < ? AND idempotency_key != ''`, prefix+":", prefix+";")
	return r.postsChosenBy(scope, `SELECT id FROM posts INDEXED BY posts_by_key`+f.sql+` LIMIT +?`, append(f.args, limit)...)
}

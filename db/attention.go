package db

import (
	"cmp"
	"slices"

	"postern/internal/lib/fault"
)

// Overdue chooses the posts that are not out, were due by one time, and were last changed by an agent by another.
// The zero value chooses none.
type Overdue struct{ DueBy, ChangedBy Time }

// SQLite uses the indexes of troubled posts only if a statement repeats their condition.
const isTroubled = `(status = 'failed' OR status = 'unconfirmed') AND NOT cancelled_by_person`

// troubled selects the posts of a status that no person has dealt with.
// A portal call's post is stored as unconfirmed, with a next_at, while its request is under way.
func troubled(scope Scope, status Status) filter {
	f := filter{sql: ` FROM posts INDEXED BY posts_troubled WHERE workspace_id = ?`, args: []any{scope.WorkspaceID}}
	if len(scope.Accounts) > 0 {
		f.sql = ` FROM posts INDEXED BY posts_troubled_by_account
			WHERE account_id IN (SELECT id FROM accounts WHERE workspace_id = ? AND instr(?, id))`
		f.args = append(f.args, scope.Accounts)
	}
	f.and(true, isTroubled+` AND status = ? AND next_at <= ?`, status, Now())
	return f
}

func stuck(scope Scope, by Overdue) filter {
	f := scope.where()
	f.sql = ` FROM posts INDEXED BY posts_by_time` + f.sql
	f.and(true, `status IN ('scheduled', 'processing') AND scheduled_at <= ?`, by.DueBy)
	f.and(true, `agent_changed_at <= ? AND stuck_dismissed_for != scheduled_at`, by.ChangedBy)
	return f
}

// AnyTrouble is a quick test of a whole workspace. If it is false, CountTrouble would find nothing.
func (r Reader) AnyTrouble(workspaceID string, by Overdue) (bool, error) {
	return value[bool](r, `SELECT EXISTS (SELECT 1 FROM posts INDEXED BY posts_troubled WHERE workspace_id = ?1 AND `+isTroubled+`)
		OR EXISTS (SELECT 1 FROM posts INDEXED BY posts_by_time
			WHERE workspace_id = ?1 AND status IN ('scheduled', 'processing') AND scheduled_at <= ?2)`, workspaceID, by.DueBy)
}

// Trouble counts the posts that wait for a person because something went wrong.
type Trouble struct{ Failed, Unconfirmed, Stuck int }

func (t *Trouble) fields() []any { return []any{&t.Failed, &t.Unconfirmed, &t.Stuck} }

// CountTrouble counts each kind up to a limit.
func (r Reader) CountTrouble(scope Scope, by Overdue, limit int) (Trouble, error) {
	count := func(f filter) string { return `(SELECT count(*) FROM (SELECT 1` + f.sql + ` LIMIT +?))` }
	failed, unconfirmed, late := troubled(scope, Failed), troubled(scope, Unconfirmed), stuck(scope, by)
	most := []any{limit}
	return one[Trouble](r, `SELECT `+count(failed)+`, `+count(unconfirmed)+`, `+count(late),
		slices.Concat(failed.args, most, unconfirmed.args, most, late.args, most)...)
}

// TroubledPosts lists the failed or the unconfirmed posts that no person has dealt with, latest first.
func (r Reader) TroubledPosts(scope Scope, status Status, limit int) ([]PostSummary, error) {
	f := troubled(scope, status)
	return all[PostSummary](r, selectSummaries+` WHERE seq IN (SELECT seq`+f.sql+` ORDER BY scheduled_at DESC LIMIT +?)
		ORDER BY scheduled_at DESC, seq DESC`, append(f.args, limit)...)
}

// StuckPosts lists the overdue posts that no person has dismissed, earliest first.
func (r Reader) StuckPosts(scope Scope, by Overdue, limit int) ([]PostSummary, error) {
	f := stuck(scope, by)
	return all[PostSummary](r, selectSummaries+` WHERE seq IN (SELECT seq`+f.sql+` ORDER BY scheduled_at LIMIT +?)
		ORDER BY scheduled_at, seq`, append(f.args, limit)...)
}

// UntoldStuckPosts lists the ids of a workspace's stuck posts for which no event has been raised.
func (r Reader) UntoldStuckPosts(workspaceID string, by Overdue) ([]string, error) {
	f := stuck(Scope{WorkspaceID: workspaceID}, by)
	return column[string](r, `SELECT id`+f.sql+` AND stuck_told_for != scheduled_at`, f.args...)
}

// MarkStuckTold records that the event is raised, and reports false if the post has ended or been moved meanwhile.
func (tx *Tx) MarkStuckTold(p *Post) (bool, error) {
	count, err := tx.change(`UPDATE posts SET stuck_told_for = scheduled_at
		WHERE id = ? AND scheduled_at = ? AND status IN ('scheduled', 'processing')`, p.ID, p.ScheduledAt)
	return count > 0, err
}

// DismissStuck changes nothing that the publisher reads, so an attempt that is under way goes on.
func (tx *Tx) DismissStuck(p *Post) error {
	return tx.exec(`UPDATE posts SET stuck_dismissed_for = scheduled_at WHERE id = ?`, p.ID)
}

// Found is the post as a page lists it.
func (p *PostSummary) Found() FoundPost {
	return FoundPost{
		Cursor: Cursor{At: p.ScheduledAt}, ID: p.ID, AccountID: p.AccountID, Status: p.Status, NeedsApproval: p.NeedsApproval,
		Author: p.Author, MediaType: p.MediaType, Text: fault.Clip(cmp.Or(p.Text, p.Title), 300), Error: p.Error,
	}
}

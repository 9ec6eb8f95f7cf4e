package db

import (
	"cmp"
	"reflect"
	"slices"
)

// These queries are put to a database that a restore replaces, which may have any format from 8 on.

// ReplacedPost is a post as such a database has it. The fields that its format lacks are zero.
type ReplacedPost struct {
	Post
	// RepeatDate is the date that it is for, if it is its repeat's latest post, and otherwise 0.
	RepeatDate Time
}

// ReplacedPost finds one of any workspace.
func (r Reader) ReplacedPost(id string) (ReplacedPost, error) {
	var post ReplacedPost
	err := each(r, func(found ReplacedPost) error {
		post = found
		return nil
	}, `SELECT *, coalesce((SELECT date FROM repeats WHERE repeats.id = repeat_id AND post_id = posts.id), 0) AS repeat_date
		FROM posts WHERE id = ?`, id)
	if err != nil || post.ID == "" {
		return post, cmp.Or(err, ErrNotFound)
	}
	return post, post.fitStatus()
}

// fitStatus sets the columns that depend on the status as the present format demands.
func (p *Post) fitStatus() error {
	was := *p
	// Every status can be reached from this one.
	p.Status = Processing
	var nextAt Time
	if was.Status.Queued() {
		nextAt = max(was.NextAt, 1)
	} else if was.Status == HandedOver || was.Status == Unconfirmed {
		nextAt = was.NextAt
	}
	if err := p.MoveTo(was.Status, nextAt); err != nil {
		return err
	}
	p.Decision = was.Decision
	p.HoldsQueue = was.HoldsQueue && p.Status == Processing
	if p.Status == Cancelled || p.Status == Failed {
		p.StoppedAt = cmp.Or(was.StoppedAt, was.UpdatedAt)
		p.CancelledByPerson = was.CancelledByPerson
	}
	if p.Status == Cancelled && was.CancelledFrom == Draft {
		p.CancelledFrom = Draft
	}
	return nil
}

// PostsThatLeft visits the ids of those that have changed since a time, and have left the queue for their network
// or at a person's word. It visits the drafts that need approval too, since format 8 cannot say which were sent back.
func (r Reader) PostsThatLeft(since Time, visit func(id string) error) error {
	return each(r, visit, `SELECT id FROM posts WHERE updated_at >= ? AND status != 'removed'
		AND (sent_at > 0 OR cancelled_by_person OR status = 'draft' AND needs_approval)`, since)
}

// RemovedPosts visits the ids of those that were taken down.
func (r Reader) RemovedPosts(visit func(id string) error) error {
	return each(r, visit, `SELECT id FROM posts WHERE status = 'removed'`)
}

// PostsBeingTakenDown is RemovedPosts for the take-downs that have begun and not ended.
func (r Reader) PostsBeingTakenDown(visit func(id string) error) error {
	// Format 8 has no amendments.
	if has, err := one[bool](r, `SELECT EXISTS (SELECT 1 FROM pragma_table_info('amendments'))`); !has {
		return err
	}
	return each(r, visit, `SELECT post_id FROM amendments WHERE kind = 'take_down' AND status = 'queued' AND left_at != 0`)
}

// LastOfEndedRepeat finds the id of a repeat's latest post, unless the repeat goes on.
func (r Reader) LastOfEndedRepeat(repeatID string) (string, error) {
	return one[string](r, `SELECT id FROM posts WHERE id = (SELECT max(id) FROM posts WHERE repeat_id = ?1 AND repeat_id != '')
		AND NOT EXISTS (SELECT 1 FROM repeats WHERE id = ?1)`, repeatID)
}

// each is all for a result of any length, outside a transaction: it holds one row at a time. It fills a struct's fields by their names.
func each[T any](r Reader, visit func(T) error, query string, args ...any) error {
	statement, err := r.prepare(query)
	if err != nil {
		return err
	}
	rows, err := statement.Query(args...)
	if err != nil {
		return failed(query, err)
	}
	defer rows.Close()
	names, err := rows.Columns()
	if err != nil {
		return failed(query, err)
	}
	item, columns := new(T), columnsOf(reflect.TypeFor[T]())
	pointers, targets := fields(item, columns), make([]any, len(names))
	for i, name := range names {
		targets[i] = new(any)
		if at := slices.IndexFunc(columns, func(c column) bool { return c.name == name || c.name == "" }); at >= 0 {
			targets[i] = pointers[at]
		}
	}
	for rows.Next() {
		*item = *new(T)
		if err := rows.Scan(targets...); err != nil {
			return failed(query, err)
		}
		if err := visit(*item); err != nil {
			return err
		}
	}
	return failed(query, rows.Err())
}

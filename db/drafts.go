package db

// DraftPlace is where a draft stands in the order of their times. It has the time, since
// a decision can move the draft itself. The zero value is before every draft.
type DraftPlace struct {
	At Time
	ID string
}

// BatchStart is the earliest draft of a batch.
type BatchStart struct {
	DraftPlace
	BatchID string
}

func draftsAfter(scope Scope, place DraftPlace) filter {
	f := scope.where()
	f.and(true, `status = 'draft' AND (scheduled_at, seq) > (?, coalesce((SELECT seq FROM posts WHERE id = ? AND workspace_id = ?), 0))`,
		place.At, place.ID, scope.WorkspaceID)
	return f
}

// BatchesOfDrafts lists the batches that start after a place, the earliest first. A draft with no batch stands alone.
func (r Reader) BatchesOfDrafts(scope Scope, after DraftPlace, limit int) ([]BatchStart, error) {
	f, earlier := draftsAfter(scope, after), scope.where()
	f.and(true, `(batch_id = '' OR NOT EXISTS (SELECT 1 FROM posts INDEXED BY posts_by_batch`+earlier.sql+`
		AND batch_id = draft.batch_id AND status = 'draft' AND (scheduled_at, seq) < (draft.scheduled_at, draft.seq)))`, earlier.args...)
	return all[BatchStart](r, `SELECT scheduled_at, id, batch_id FROM posts AS draft INDEXED BY posts_by_time`+f.sql+
		` ORDER BY scheduled_at, seq LIMIT +?`, append(f.args, limit)...)
}

// DraftsOfBatch lists a batch's drafts after a place, the earliest first.
func (r Reader) DraftsOfBatch(scope Scope, batchID string, after DraftPlace, limit int) ([]Post, error) {
	f := draftsAfter(scope, after)
	f.and(true, `batch_id = ?`, batchID)
	return postTable.all(r, `INDEXED BY posts_by_batch`+f.sql+` ORDER BY scheduled_at, seq LIMIT +?`, append(f.args, limit)...)
}

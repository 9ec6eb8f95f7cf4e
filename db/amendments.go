package db

// AmendmentKind is what an amendment does.
type AmendmentKind string

// The kinds of amendment.
const (
	Edit     AmendmentKind = "edit"
	TakeDown AmendmentKind = "take_down"
)

// AmendmentStatus is where an amendment stands.
type AmendmentStatus string

// The statuses of an amendment. Only the first two are open.
const (
	AmendmentWaiting  AmendmentStatus = "awaiting_approval"
	AmendmentQueued   AmendmentStatus = "queued"
	AmendmentDone     AmendmentStatus = "done"
	AmendmentFailed   AmendmentStatus = "failed"
	AmendmentRejected AmendmentStatus = "rejected"
	// AmendmentUnconfirmed is an edit after which the post may have either text.
	AmendmentUnconfirmed AmendmentStatus = "unconfirmed"
	// AmendmentDropped is one that a later amendment made pointless.
	AmendmentDropped AmendmentStatus = "dropped"
)

// Open reports an amendment that may yet be made.
func (s AmendmentStatus) Open() bool { return s == AmendmentWaiting || s == AmendmentQueued }

// Amendment is an edit or a take-down of a post that is out. What it asks for never changes,
// so a person who approves its id approves what they saw. The schema explains the columns.
type Amendment struct {
	ID, WorkspaceID, AccountID, PostID string        `db:",fixed"`
	Kind                               AmendmentKind `db:",fixed"`
	Part                               int           `db:",fixed"`
	Text, Author, AgentID              string        `db:",fixed"`
	CreatedAt                          Time          `db:",fixed"`

	OldText                 string
	Status                  AmendmentStatus
	Reason, DecidedBy       string
	Ungranted               bool
	NextAt, LeftAt, EndedAt Time
}

var amendmentTable = tableOf[Amendment]("amendments", "id", nil)

// MoveTo sets the status, with its reason and the columns that follow from it.
func (a *Amendment) MoveTo(status AmendmentStatus, reason string) {
	a.Status = status
	a.Reason = reason
	a.NextAt = 0
	if status == AmendmentQueued {
		a.NextAt = Now()
	}
	if !status.Open() {
		a.EndedAt = Now()
	}
}

// Scope is the amendment's workspace, for work that no caller asked for.
func (a *Amendment) Scope() Scope { return Scope{WorkspaceID: a.WorkspaceID} }

// Amendment finds one in scope.
func (r Reader) Amendment(scope Scope, id string) (Amendment, error) {
	f := scope.where()
	return amendmentTable.one(r, f.sql+` AND id = ?`, append(f.args, id)...)
}

// AmendmentsOf lists a post's, oldest first.
func (r Reader) AmendmentsOf(postID string) ([]Amendment, error) {
	return amendmentTable.all(r, `WHERE post_id = ? ORDER BY id`, postID)
}

// Amendments lists those in scope that have a status, oldest first. The limit is -1 for none.
func (r Reader) Amendments(scope Scope, status AmendmentStatus, limit int) ([]Amendment, error) {
	f := scope.where()
	return amendmentTable.all(r, f.sql+` AND status = ? ORDER BY id LIMIT +?`, append(f.args, status, limit)...)
}

// DueAmendments lists, for every workspace, those whose next step is due, the longest due first.
func (r Reader) DueAmendments() ([]Amendment, error) {
	return amendmentTable.all(r, `INDEXED BY amendments_due WHERE next_at > 0 AND next_at <= ? ORDER BY next_at`, Now())
}

// AddAmendment stores a new one.
func (tx *Tx) AddAmendment(a *Amendment) error { return amendmentTable.add(tx, a) }

// SaveAmendment stores a change to one that was read in the same transaction.
func (tx *Tx) SaveAmendment(a *Amendment) error {
	return tx.exec(amendmentTable.updateSQL, append(values(a, amendmentTable.changing), a.ID)...)
}

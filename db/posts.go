package db

import (
	"cmp"
	"encoding/json"
	"slices"
)

// Post is a row of the queue and the history. The schema explains the columns.
type Post struct {
	ID, WorkspaceID, AccountID, Network string `db:",fixed"`
	Immediate                           bool   `db:",fixed"`
	IdempotencyKey                      string `db:",fixed"`
	KeyFingerprint                      int64  `db:",fixed"`
	KeyTime                             Time   `db:",fixed"`
	BatchID, RepeatID, CreatedVia       string `db:",fixed"`
	AuthorID, Author                    string `db:",fixed"`
	CreatedAt                           Time   `db:",fixed"`

	Status            Status
	ScheduledAt       Time
	Zone              string
	Slotted           bool
	Revision          int64
	NeedsApproval     bool
	ApprovalReasons   []ApprovalReason `db:",json"`
	Decision          Decision         `db:",rare"`
	ReviewNote        string           `db:",rare"`
	Former            *Version         `db:",json,rare"`
	SettledBreaches   []string         `db:",json,rare"`
	StoppedAt         Time             `db:",rare"`
	CancelledFrom     Status           `db:",rare"`
	CancelledByPerson bool             `db:",rare"`
	TouchedByPerson   bool             `db:",rare"`
	AgentChangedAt    Time
	UnapprovedAgents  IDs
	ChargedTo         string
	UpdatedAt         Time

	NextAt               Time
	HoldsQueue           bool   `db:",rare"`
	SentAt               Time   `db:",rare"`
	Attempts             int64  `db:",rare"`
	RemoteID, URL, Error string `db:",rare"`

	Fingerprint, Cost    int64
	MediaType, MediaPath string
	Content
	Steps    []Step `db:",json,rare"`
	Progress []byte `db:",rare"`
}

// Content is what a post says.
type Content struct {
	Title, Text string
	Extras      `db:",json"`
}

// Extras is the content that most posts do without.
type Extras struct {
	Media        []Attachment               `json:"media,omitempty"`
	Thread       []Part                     `json:"thread,omitempty"`
	FirstComment string                     `json:"first_comment,omitempty"`
	Options      map[string]json.RawMessage `json:"options,omitempty"`
	// These three are as the caller gave them: an address, a post's id, or a listed reply's id.
	ReplyTo string   `json:"reply_to,omitempty"`
	Quote   string   `json:"quote,omitempty"`
	Repost  string   `json:"repost,omitempty"`
	Targets *Targets `json:"targets,omitempty"`
	Poll    Poll     `json:"poll,omitzero"`
}

// Attachment is a file in a post.
type Attachment struct {
	Path string `json:"storage_path"`
	Alt  string `json:"alt_text,omitempty"`
}

// Part is one message of a thread.
type Part struct {
	Text  string       `json:"text"`
	Media []Attachment `json:"media,omitempty"`
}

// Parts is the post itself and then its thread.
func (c Content) Parts() []Part {
	return append([]Part{{Text: c.Text, Media: c.Media}}, c.Thread...)
}

// Attachments lists the files of all its parts.
func (c Content) Attachments() (files []Attachment) {
	for _, part := range c.Parts() {
		files = append(files, part.Media...)
	}
	return files
}

// Step is one thing that happened while a post was sent.
type Step struct {
	At     Time   `json:"at"`
	Step   string `json:"step"`
	Result string `json:"result"`
}

var postTable = tableOf[Post]("posts", "id", nil)

// Scope is the post's workspace, for work that no caller asked for.
func (p *Post) Scope() Scope { return Scope{WorkspaceID: p.WorkspaceID} }

// Post finds one in scope.
func (r Reader) Post(scope Scope, id string) (Post, error) {
	f := scope.where()
	return postTable.one(r, f.sql+` AND id = ?`, append(f.args, id)...)
}

// RefreshApproval rereads the one column that can change while a post's request is under way.
// It returns ErrNotFound if the post is gone, or a caller's change has raised its revision.
func (r Reader) RefreshApproval(p *Post) (err error) {
	p.NeedsApproval, err = one[bool](r, `SELECT needs_approval FROM posts WHERE id = ? AND revision = ?`, p.ID, p.Revision)
	return err
}

// PostsByKey lists the posts in scope that an idempotency key made: for each account, at most one scheduled and one immediate.
func (r Reader) PostsByKey(scope Scope, key string) ([]Post, error) {
	f := scope.where()
	return r.postsChosenBy(scope, `SELECT id FROM posts`+f.sql+` AND immediate IN (0, 1) AND idempotency_key = ? AND idempotency_key != ''`,
		append(f.args, key)...)
}

// postsChosenBy takes a query for ids. It nearly always finds none, and a query for one column costs far less than one for all.
func (r Reader) postsChosenBy(scope Scope, query string, args ...any) ([]Post, error) {
	ids, err := all[string](r, query, args...)
	posts := make([]Post, len(ids))
	for i := 0; i < len(ids) && err == nil; i++ {
		posts[i], err = r.Post(scope, ids[i])
	}
	return posts, err
}

// PostsLike lists those with a post's fingerprint that are scheduled in a range and not cancelled.
func (r Reader) PostsLike(p *Post, from, to Time) ([]Post, error) {
	return r.postsChosenBy(p.Scope(), `SELECT id FROM posts WHERE fingerprint = ? AND scheduled_at BETWEEN ? AND ? AND status != 'cancelled'`,
		p.Fingerprint, from, to)
}

// UnconfirmedLike lists the unconfirmed posts with a post's fingerprint, whatever their times.
func (r Reader) UnconfirmedLike(p *Post) ([]Post, error) {
	const unconfirmed = ` FROM posts INDEXED BY posts_by_time WHERE workspace_id = ? AND status = 'unconfirmed'`
	fingerprints, err := AskOnce(r, Question{Name: "unconfirmed", WorkspaceID: p.WorkspaceID}, func() ([]int64, error) {
		return all[int64](r, `SELECT fingerprint`+unconfirmed, p.WorkspaceID)
	})
	if !slices.Contains(fingerprints, p.Fingerprint) {
		return nil, err
	}
	return r.postsChosenBy(p.Scope(), `SELECT id`+unconfirmed+` AND fingerprint = ?`, p.WorkspaceID, p.Fingerprint)
}

// AddPost stores a new post. The row may be held back, and the database's refusal then fails the write later.
func (tx *Tx) AddPost(p *Post) error {
	p.UpdatedAt = p.CreatedAt
	var err error
	// A post with another status could change an answer of AskOnce.
	if p.Status == Draft || p.Status == Scheduled {
		err = cmp.Or(tx.broken, tx.storeHeld())
		query, args := postTable.insertion(p)
		tx.heldPost = &heldStatement{query, args}
	} else {
		err = postTable.add(tx, p)
	}
	if err != nil || p.ChargedTo == "" {
		return err
	}
	return tx.chargeNewPost(p)
}

// SavePost stores a change to a post that was read in the same transaction.
func (tx *Tx) SavePost(p *Post) error {
	p.UpdatedAt = Now()
	return tx.exec(postTable.updateSQL, append(values(p, postTable.changing), p.ID)...)
}

// HoldMedia records that a post needs a file. It reports false if the file is gone.
func (tx *Tx) HoldMedia(postID, path string) (bool, error) {
	count, err := tx.change(`INSERT OR REPLACE INTO post_media (post_id, path) SELECT ?, path FROM media WHERE path = ?`, postID, path)
	return count > 0, err
}

// ReleaseMedia undoes every HoldMedia of a post.
func (tx *Tx) ReleaseMedia(postID string) error {
	return tx.exec(`DELETE FROM post_media WHERE post_id = ?`, postID)
}

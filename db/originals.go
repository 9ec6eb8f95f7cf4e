package db

import "encoding/json"

// Original is a post as an agent left it, before a person moved or reworded it.
type Original struct {
	PostID, WorkspaceID string
	AgentChangedAt      Time
	Fingerprint         int64
	Options             map[string]json.RawMessage `db:",json"`
	ScheduledAt         Time
	Slotted             bool
}

var originalTable = tableOf[Original]("originals", "post_id, agent_changed_at", nil)

// KeepOriginal stores one, unless the post has one since that change by an agent.
func (tx *Tx) KeepOriginal(o Original) error {
	return tx.exec(originalTable.insertSQL+` ON CONFLICT DO NOTHING`, values(&o, originalTable.stored)...)
}

// OriginalsOf lists a post's.
func (r Reader) OriginalsOf(postID string) ([]Original, error) {
	return originalTable.all(r, `WHERE post_id = ?`, postID)
}

// OriginalsLike lists those with a post's fingerprint that were scheduled in a range.
func (r Reader) OriginalsLike(p *Post, from, to Time) ([]Original, error) {
	hasAny, err := AskOnce(r, Question{Name: "originals", WorkspaceID: p.WorkspaceID}, func() (bool, error) {
		return one[bool](r, `SELECT EXISTS (SELECT 1 FROM originals WHERE workspace_id = ?)`, p.WorkspaceID)
	})
	if !hasAny {
		return nil, err
	}
	return originalTable.all(r, `WHERE workspace_id = ? AND fingerprint = ? AND scheduled_at BETWEEN ? AND ?`,
		p.WorkspaceID, p.Fingerprint, from, to)
}

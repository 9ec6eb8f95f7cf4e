package db

// Holding is what is charged to an agent. The schema explains the columns, and its triggers keep them.
type Holding struct {
	Drafts, UnsentBytes, ShelvedBytes, MediaBytes int64
}

// Holding is zero for an agent that has stored nothing.
func (r Reader) Holding(workspaceID, agentID string) (Holding, error) {
	return AskOnce(r, holdingOf(workspaceID, agentID), func() (Holding, error) {
		held, err := one[Holding](r, `SELECT drafts, unsent_bytes, shelved_bytes, media_bytes FROM holdings
			WHERE workspace_id = ? AND agent_id = ?`, workspaceID, agentID)
		return held, UnlessNotFound(err)
	})
}

func holdingOf(workspaceID, agentID string) Question {
	return Question{"holding", workspaceID, agentID}
}

// Empty posts and tiny files take room too. The triggers have the same figures.
const (
	postOverhead = 512
	smallestFile = 64 << 10
)

// Holding is what the post adds to that of the agent that it is charged to.
func (p *Post) Holding() (held Holding, err error) {
	if p.Status == Draft {
		held.Drafts = 1
	}
	if p.SentAt != 0 {
		return held, nil
	}
	extras, err := asJSON{&p.Extras}.Value()
	encoded, _ := extras.(string)
	held.UnsentBytes = int64(postOverhead + len(p.Title) + len(p.Text) + len(encoded))
	if p.Status == Draft || p.Status == Cancelled {
		held.ShelvedBytes = held.UnsentBytes
	}
	return held, err
}

// chargeNewPost adds a post to its agent's holding. Triggers follow its later changes, but one
// on insert would have SQLite keep a journal for each insert, which grows slow in a long transaction.
func (tx *Tx) chargeNewPost(p *Post) error {
	held, err := p.Holding()
	if err != nil {
		return err
	}
	question := holdingOf(p.WorkspaceID, p.ChargedTo)
	if kept, found := tx.answers[question].(Holding); found {
		kept.Drafts += held.Drafts
		kept.UnsentBytes += held.UnsentBytes
		kept.ShelvedBytes += held.ShelvedBytes
		tx.answers[question] = kept
	}
	tx.heldTail.add(addition{
		query: `INSERT INTO holdings VALUES (?1, ?2, ?4, ?5, ?6, 0) ON CONFLICT DO UPDATE
			SET drafts = drafts + ?4, unsent_bytes = unsent_bytes + ?5, shelved_bytes = shelved_bytes + ?6`,
		key: [3]string{p.WorkspaceID, p.ChargedTo}, amounts: [3]int64{held.Drafts, held.UnsentBytes, held.ShelvedBytes},
	})
	return nil
}

// ChargedSize is what a file of a size adds to its agent's holding.
func ChargedSize(size int64) int64 { return max(size, smallestFile) }

// CountRepeatsBy counts the repeats that an author has started. One with no id is known by name.
func (r Reader) CountRepeatsBy(workspaceID, authorID, author string) (int, error) {
	return one[int](r, `SELECT count(*) FROM repeats INDEXED BY repeats_by_author
		WHERE workspace_id = ? AND author_id = ? AND (author_id != '' OR author = ?)`, workspaceID, authorID, author)
}

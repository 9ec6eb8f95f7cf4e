package db

import "time"

// Slots are an account's weekly times. The schema explains the columns.
type Slots struct{ AccountID, WorkspaceID, Zone, Times string }

const slotColumns = `account_id, workspace_id, zone, times`

func (s *Slots) fields() []any { return []any{&s.AccountID, &s.WorkspaceID, &s.Zone, &s.Times} }

// Slots finds an account's slots.
func (r Reader) Slots(accountID string) (Slots, error) {
	return one[Slots](r, `SELECT `+slotColumns+` FROM slots WHERE account_id = ?`, accountID)
}

// PutSlots adds or replaces an account's slots.
func (tx *Tx) PutSlots(s Slots) error {
	return tx.exec(`INSERT OR REPLACE INTO slots (`+slotColumns+`) VALUES (`+marks(slotColumns)+`)`, s.fields()...)
}

// DeleteSlots removes an account's slots.
func (tx *Tx) DeleteSlots(accountID string) error {
	return tx.exec(`DELETE FROM slots WHERE account_id = ?`, accountID)
}

// SlotTaken reports whether another of the account's posts waits for the minute from a time.
func (r Reader) SlotTaken(p *Post, at Time) (bool, error) {
	return value[bool](r, `SELECT EXISTS (SELECT 1 FROM posts INDEXED BY posts_by_time WHERE workspace_id = ? AND status IN ('draft', 'scheduled')
		AND scheduled_at >= ? AND scheduled_at < ? AND network = ? AND account_id = ? AND id != ?)`,
		p.WorkspaceID, at, at.Add(time.Minute), p.Network, p.AccountID, p.ID)
}

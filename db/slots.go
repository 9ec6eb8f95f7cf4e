package db

import "time"

// Slots are an account's weekly times. The schema explains the columns.
type Slots struct{ AccountID, WorkspaceID, Zone, Times string }

var slotTable = tableOf[Slots]("slots", "account_id", nil)

// Slots finds an account's slots.
func (r Reader) Slots(accountID string) (Slots, error) {
	return slotTable.one(r, `WHERE account_id = ?`, accountID)
}

// PutSlots adds or replaces an account's slots.
func (tx *Tx) PutSlots(s Slots) error {
	return slotTable.put(tx, &s)
}

// DeleteSlots removes an account's slots.
func (tx *Tx) DeleteSlots(accountID string) error {
	return tx.exec(`DELETE FROM slots WHERE account_id = ?`, accountID)
}

// SlotTaken reports whether another of the account's posts waits for the minute from a time.
func (r Reader) SlotTaken(p *Post, at Time) (bool, error) {
	return one[bool](r, `SELECT EXISTS (SELECT 1 FROM posts INDEXED BY posts_by_time WHERE workspace_id = ?
		AND status IN ('draft', 'scheduled') AND scheduled_at >= ? AND scheduled_at < ? AND network = ? AND account_id = ? AND id != ?)`,
		p.WorkspaceID, at, at.Add(time.Minute), p.Network, p.AccountID, p.ID)
}

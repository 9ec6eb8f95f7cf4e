package db

// SweepAudit deletes a batch of old rows.
func (tx *Tx) SweepAudit(before Time) (int, error) { return tx.DeleteOld(OldAudit, before) }

// SweepSessions deletes a batch of idle sessions.
func (tx *Tx) SweepSessions(before Time) (int, error) { return tx.DeleteOld(OldSessions, before) }

// SweepNotices deletes a batch of old ones.
func (tx *Tx) SweepNotices(before Time) (int, error) { return tx.DeleteOld(OldNotices, before) }

// SweepNetworkSignIns deletes a batch of expired ones.
func (tx *Tx) SweepNetworkSignIns() (int, error) { return tx.DeleteOld(OldNetworkSignIns, Now()) }

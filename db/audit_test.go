package db

import (
	"testing"
	"time"
)

func TestRowsDatedInTheFutureDoNotStopTheAuditSweep(t *testing.T) {
	store := openForTest(t)
	err := store.Write(func(tx *Tx) (err error) {
		for _, age := range []time.Duration{-time.Hour, time.Hour, 0} {
			for n := 0; n <= SweepBatch && err == nil; n++ {
				err = Add(tx, AuditRow{CreatedAt: Now().Add(-age)})
			}
		}
		return err
	})
	if err == nil {
		err = store.SweepOld(t.Context(), OldAudit, Now().Add(-30*time.Minute))
	}
	if left, unread := store.Audit(AuditFilter{Limit: -1}); err != nil || unread != nil || len(left) != 2*(SweepBatch+1) {
		t.Errorf("%d rows are left: %v, %v", len(left), err, unread)
	}
}

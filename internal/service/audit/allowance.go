package audit

import (
	"sync"
	"time"

	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
)

const (
	// What one agent's calls may add to the log in a day, in each process.
	// Refused calls are logged too, so an agent could otherwise fill the disk with them.
	mebibytesPerDay = 64
	// About what a row takes besides its texts.
	rowOverhead = 256
)

// tally keeps a total for each key, and forgets them all when the period of the clock ends.
type tally[Key comparable] struct {
	mu     sync.Mutex
	began  time.Time
	totals map[Key]int
}

// add returns the key's new total.
func (t *tally[Key]) add(period time.Duration, key Key, amount int) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	if began := time.Now().Truncate(period); !began.Equal(t.began) {
		t.began = began
		t.totals = map[Key]int{}
	}
	t.totals[key] += amount
	return t.totals[key]
}

type agent struct{ workspaceID, id string }

// limitedAgent is zero for a caller whose rows have no limit.
func limitedAgent(caller access.Caller) agent {
	if caller.AgentID() == "" || caller.Settings == nil || !caller.Settings.RateLimits {
		return agent{}
	}
	return agent{caller.Workspace.ID, caller.AgentID()}
}

func (l *Log) isOverAllowance(who agent) bool {
	return who != agent{} && l.bytesToday.add(duration.Day, who, 0) >= mebibytesPerDay<<20
}

// Admit refuses the call of an agent that has used up its day's room in the log, since no call may act without a row.
func (l *Log) Admit(entry *Entry) error {
	if !l.isOverAllowance(entry.agent) {
		return nil
	}
	midnight := time.Now().Truncate(duration.Day).Add(duration.Day)
	return fault.TooSoon(time.Until(midnight), "One agent's calls may add %d MiB a day to the audit log, and yours have. "+
		"Nothing was done. Call again after midnight UTC.", mebibytesPerDay)
}

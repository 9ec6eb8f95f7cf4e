package audit

import (
	"sync"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
)

const (
	// What one agent's calls may add to the log in a day, in each process.
	mebibytesPerDay = 64
	// About what a row takes besides its texts.
	rowOverhead = 256
)

type agent struct{ workspaceID, id string }

// limitedAgent is zero for a caller whose rows have no limit.
func limitedAgent(caller access.Caller) agent {
	if caller.AgentID() == "" || caller.Settings == nil || !caller.Settings.RateLimits {
		return agent{}
	}
	return agent{caller.Workspace.ID, caller.AgentID()}
}

// allowances keeps agents from filling the disk with calls, which are logged even when they are refused.
type allowances struct {
	mu    sync.Mutex
	day   time.Time
	bytes map[agent]int
	// refusalLogged is when each agent that is past its limit last got a row.
	refusalLogged map[agent]time.Time
}

// turnDay needs the lock.
func (a *allowances) turnDay() {
	if today := time.Now().Truncate(duration.Day); !today.Equal(a.day) {
		a.day = today
		a.bytes = map[agent]int{}
		a.refusalLogged = map[agent]time.Time{}
	}
}

func (a *allowances) charge(who agent, row *db.AuditRow) {
	if who == (agent{}) {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.turnDay()
	a.bytes[who] += rowOverhead + len(row.Tool) + len(row.Arguments) + len(row.UserAgent) + len(row.Outcome)
}

func (a *allowances) spent(who agent) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.turnDay()
	return a.bytes[who] >= mebibytesPerDay<<20
}

// logsRefusal is true once a minute for an agent that is past its limit, and always for any other.
func (a *allowances) logsRefusal(who agent) bool {
	if !a.spent(who) {
		return true
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if time.Since(a.refusalLogged[who]) < time.Minute {
		return false
	}
	a.refusalLogged[who] = time.Now()
	return true
}

// Admit refuses the call of an agent that has used up its day's room in the log, since no call may act without a row.
func (l *Log) Admit(entry *Entry) error {
	if !l.allowances.spent(entry.agent) {
		return nil
	}
	refusal := fault.New(fault.RateLimited, "One agent's calls may add %d MiB a day to the audit log, and yours have. "+
		"Nothing was done. Call again after midnight UTC.", mebibytesPerDay)
	refusal.RetryAfter = time.Until(time.Now().Truncate(duration.Day).Add(duration.Day))
	return refusal
}

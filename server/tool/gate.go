package tool

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"postern/db"
	"postern/internal/access"
	"postern/internal/audit"
	"postern/internal/fault"
	"postern/internal/ratelimit"
	"postern/internal/span"
)

// Gate stands before every tool: access, arguments, rate, quota, and then the audit row.
type Gate struct {
	Audit *audit.Log
	rates ratelimit.Limiter
}

// Call is one call of a tool.
type Call struct {
	access.Caller
	Origin audit.Origin
	// Address is where the caller reached serve, if it came over HTTP.
	Address string
	// Sample asks the client's model, and is nil if it cannot be asked. It may
	// return ErrAskClient, which the tool passes on.
	Sample func(prompt string, maxTokens int) (string, error)

	gate            *Gate
	tool            *Tool
	entry           *audit.Entry
	free, committed bool
}

// ErrAskClient ends a call whose client must first answer a question, and then call again.
var ErrAskClient = errors.New("the client is asked for input")

// Result is a call's answer. With Err, Text is what the caller may know of it.
type Result struct {
	Text string
	Err  error
}

// Call runs a tool, and returns once its audit row is on disk.
func (g *Gate) Call(ctx context.Context, tool *Tool, call *Call, arguments []byte) Result {
	logged := arguments
	if tool.Mask != nil {
		logged = tool.Mask(arguments)
	}
	call.gate, call.tool, call.entry = g, tool, audit.NewEntry(call.Caller, call.Origin, tool.Name, logged)
	out, err := g.run(ctx, call, arguments)
	asking := errors.Is(err, ErrAskClient)
	if asking {
		call.free, err = true, nil
	}
	if err == nil && !call.committed {
		err = call.commit(func(*db.Tx) error { return nil })
	}
	if !call.committed {
		if unrecorded := g.Audit.Record(call.entry, audit.StatusOf(err)); unrecorded != nil {
			err = unrecorded
		}
	}
	g.Audit.Announce(call.entry, err)
	if asking && err == nil {
		return Result{Err: ErrAskClient}
	}
	return render(call, out, err)
}

func (g *Gate) run(ctx context.Context, call *Call, arguments []byte) (out any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if err := g.Audit.Admit(call.entry); err != nil {
		return nil, err
	}
	tool := call.tool
	if !tool.Allows(call.Caller) {
		return nil, deny(fault.Denied, "%s needs %s access, and this key has %s. Nothing was done. Ask the operator for another key.", tool.Name, tool.Needs, call.Level)
	}
	handler, err := tool.Bind(arguments)
	if err != nil {
		return nil, err
	}
	if tool.PerMinute > 0 && call.Settings.RateLimits && call.IsAgent() {
		if wait := g.rates.Take(call.Workspace.ID+tool.Name, tool.PerMinute); wait > 0 {
			refusal := deny(fault.RateLimited, "the rate limit of %s is %d calls a minute. Nothing was done. Wait %s, then call again.", tool.Name, tool.PerMinute, seconds(wait))
			refusal.RetryAfter = wait
			return nil, refusal
		}
	}
	if !tool.Replays {
		if err := call.checkQuota(g.Audit.Store.Reader); err != nil {
			return nil, err
		}
	}
	return handler(ctx, call)
}

func seconds(wait time.Duration) string {
	return fmt.Sprintf("%d seconds", (wait+time.Second-1)/time.Second)
}

const deniedPrefix = "Denied: "

func deny(code fault.Code, format string, args ...any) *fault.Error {
	return fault.New(code, deniedPrefix+format, args...)
}

// Refuse records a call that never reached a tool, and words the refusal.
func (g *Gate) Refuse(caller access.Caller, origin audit.Origin, name string, arguments []byte, cause error) Result {
	entry := audit.NewEntry(caller, origin, name, arguments)
	if unrecorded := g.Audit.Record(entry, audit.StatusOf(cause)); unrecorded != nil {
		g.Audit.Announce(entry, unrecorded)
	}
	g.Audit.Announce(entry, cause)
	return Result{Text: Public(cause, origin.RequestID), Err: cause}
}

// Commit stores the call's change, its quota charge and its audit row
// together, or none of them. A tool calls it at most once with success, after
// its network and file work.
// It refuses a caller who was shut out meanwhile.
func (c *Call) Commit(change func(*db.Tx) error) error {
	return c.commit(func(tx *db.Tx) error {
		if err := c.Confirm(tx.Reader); err != nil {
			return err
		}
		return change(tx)
	})
}

func (c *Call) commit(change func(*db.Tx) error) error {
	err := c.gate.Audit.Store.Write(func(tx *db.Tx) error {
		if err := change(tx); err != nil {
			return err
		}
		if c.tool.Quota > 0 && c.IsAgent() && !c.free {
			if err := c.checkQuota(tx.Reader); err != nil {
				return err
			}
			if err := tx.CountUse(c.Workspace.ID, Month(), c.tool.Name); err != nil {
				return err
			}
		}
		return c.gate.Audit.Add(tx, c.entry, audit.OK)
	})
	c.committed = err == nil
	return err
}

// Free says that the call made no new work, and so costs no quota.
func (c *Call) Free() { c.free = true }

// Month is the quota period that it is now.
func Month() string { return time.Now().UTC().Format("2006-01") }

// MonthEnd is when the quotas next start again.
func MonthEnd() time.Time {
	year, month, _ := time.Now().UTC().Date()
	return time.Date(year, month+1, 1, 0, 0, 0, 0, time.UTC)
}

func (c *Call) checkQuota(r db.Reader) error {
	if c.tool.Quota == 0 || !c.IsAgent() || !access.PlanOf(c.Workspace).Metered {
		return nil
	}
	usage, err := r.Usage(c.Workspace.ID, Month())
	for _, used := range usage {
		if used.Tool == c.tool.Name && used.Calls >= c.tool.Quota {
			return deny(fault.QuotaExceeded, "the monthly quota of %d %s calls on the %s plan is used up. Nothing was done. It starts again in %s, or the operator can change the plan.",
				c.tool.Quota, c.tool.Name, c.Workspace.Plan, span.Format(time.Until(MonthEnd()).Round(time.Minute)))
		}
	}
	return err
}

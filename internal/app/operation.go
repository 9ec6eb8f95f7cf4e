package app

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
)

// Spec says who may run an operation, and how it is counted and audited.
type Spec struct {
	// Name is its name in the audit log, and that of its tool if it has one.
	Name string
	// Shared means that many tools run it, and that the audit row keeps the tool's name.
	Shared bool
	// Needs is the least access that may run it.
	Needs access.Level
	// Reads means that it changes nothing. A person's read leaves no audit row unless it is denied.
	Reads bool
	// Folder means that it belongs to no workspace, so that no member can read its audit row.
	Folder bool
	// LogsInput puts the input in the audit row. It must then never hold a secret.
	LogsInput bool
	// Quota is its monthly limit on a metered plan. With none, it is not counted.
	Quota int
	// Replays means that a call may turn out to be a duplicate, which is free,
	// so a spent quota cannot refuse it beforehand.
	Replays bool
	// PerMinute is a workspace's rate limit, if it has one.
	PerMinute int
}

// forReviewers names the only operations that a reviewer may run.
var forReviewers = []string{
	"read_targets", "list_amendments", "list_drafts",
	"approve_post", "request_changes", "reject_post",
	"get_post", "find_posts", "list_scheduled_posts", "list_accounts",
	"set_password", "sign_out",
}

// Allows reports whether the caller may run the operation.
func (s *Spec) Allows(caller access.Caller) bool {
	if caller.Reviewer && !slices.Contains(forReviewers, s.Name) {
		return false
	}
	return s.Needs > 0 && caller.Level >= s.Needs
}

// Operation is one thing that a caller can have Postern do, through any interface.
type Operation[In, Out any] struct {
	Spec
	run func(context.Context, *Call, In) (Out, error)
}

// Do checks the caller, runs the operation, and returns once its audit row is on disk.
func (o *Operation[In, Out]) Do(ctx context.Context, call *Call, in In) (out Out, err error) {
	work := func() error {
		if err := call.admit(&o.Spec); err != nil {
			return err
		}
		out, err = o.run(ctx, call, in)
		return err
	}
	if call.entry != nil {
		// A tool has begun the audit row, with the arguments as its client sent them.
		if !o.Shared {
			call.entry.Rename(o.Name)
		}
		err = work()
		return out, err
	}
	var input []byte
	if o.LogsInput {
		if input, err = json.Marshal(in); err != nil {
			return out, err
		}
	}
	err = call.audited(&o.Spec, input, o.Reads && !call.IsAgent(), work)
	return out, err
}

// declared lists every operation, for the quotas and for the test that walks them.
var declared []*Spec

// operation declares one. Its code does any network and file work first, and
// then makes its change in Call.Commit.
func operation[In, Out any](spec Spec, run func(context.Context, *Call, In) (Out, error)) *Operation[In, Out] {
	o := &Operation[In, Out]{Spec: spec, run: run}
	declared = append(declared, &o.Spec)
	return o
}

// change declares an operation that is one transaction and nothing else.
func change[In, Out any](spec Spec, run func(*Call, *db.Tx, In) (Out, error)) *Operation[In, Out] {
	return operation(spec, func(_ context.Context, call *Call, in In) (out Out, err error) {
		err = call.Commit(func(tx *db.Tx) error {
			out, err = run(call, tx, in)
			return err
		})
		return out, err
	})
}

// read declares an operation that only reads the database.
func read[In, Out any](name string, needs access.Level, run func(*Call, In) (Out, error)) *Operation[In, Out] {
	return operation(Spec{Name: name, Needs: needs, Reads: true}, func(_ context.Context, call *Call, in In) (Out, error) {
		return run(call, in)
	})
}

// None is the input or the result of an operation that has none.
type None struct{}

// Refusal is a problem of the gate's own: the operation did not run.
type Refusal struct{ error }

func (r Refusal) Unwrap() error { return r.error }

// Failure is an error that a tool answers with a JSON body of its own.
type Failure struct {
	error
	Body any
}

func (f *Failure) Unwrap() error { return f.error }

// admit is the gate before every operation: access, rate and quota.
func (c *Call) admit(spec *Spec) error {
	c.spec = spec
	if err := c.checkAccess(spec); err != nil {
		return err
	}
	if err := c.checkRate(); err != nil || spec.Replays {
		return err
	}
	return c.checkQuota(c.App.Store.Reader)
}

func (c *Call) checkAccess(spec *Spec) error {
	if spec.Allows(c.Caller) {
		return nil
	}
	if c.Reviewer {
		return Refusal{access.ErrOnlyReviewer}
	}
	problem := fault.New(fault.Denied, "Only the operator can do that. Nothing was done.")
	if c.IsAgent() {
		problem = fault.New(fault.Denied, "%s needs %s access, and this key has %s. Nothing was done.", spec.Name, spec.Needs, c.Level)
	}
	return Refusal{problem.Then(advice.AskForAccess)}
}

func (c *Call) checkRate() error {
	if c.spec.PerMinute == 0 || !c.IsAgent() || !c.Settings.RateLimits {
		return nil
	}
	wait := c.App.rates.Take(c.Workspace.ID+c.spec.Name, c.spec.PerMinute)
	if wait == 0 {
		return nil
	}
	return Refusal{fault.TooSoon(wait, "The rate limit of %s is %d calls a minute. Nothing was done. Wait %d seconds, then call again.",
		c.spec.Name, c.spec.PerMinute, duration.WholeSeconds(wait))}
}

func (c *Call) checkQuota(r db.Reader) error {
	if c.spec.Quota == 0 || !c.IsAgent() || !access.PlanOf(c.Workspace).Metered {
		return nil
	}
	calls, err := r.Usage(c.Workspace.ID, Month())
	if err != nil || calls[c.spec.Name] < c.spec.Quota {
		return err
	}
	return Refusal{fault.New(fault.QuotaExceeded, "The monthly quota of %d %s calls on the %s plan is used up. Nothing was done. "+
		"It starts again in %s, or the operator can change the plan.",
		c.spec.Quota, c.spec.Name, c.Workspace.Plan, duration.Format(time.Until(MonthEnd()).Round(time.Minute)))}
}

// charge counts the call against its quota, once.
func (c *Call) charge(tx *db.Tx) error {
	if c.spec.Quota == 0 || !c.IsAgent() || c.free || c.committed {
		return nil
	}
	if err := c.checkQuota(tx.Reader); err != nil {
		return err
	}
	return tx.CountUse(c.Workspace.ID, Month(), c.spec.Name)
}

// Month is the quota period that it is now.
func Month() string { return time.Now().UTC().Format("2006-01") }

// MonthEnd is when the quotas next start again.
func MonthEnd() time.Time {
	year, month, _ := time.Now().UTC().Date()
	return time.Date(year, month+1, 1, 0, 0, 0, 0, time.UTC)
}

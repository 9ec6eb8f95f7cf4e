package app

import (
	"time"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
)

// Refusal is a problem of the gate's own: the operation did not run.
type Refusal struct{ Problem *fault.Error }

func (r Refusal) Error() string { return r.Problem.Error() }
func (r Refusal) Unwrap() error { return r.Problem }

// admit is the gate before every operation: access, rate and quota.
func (c *Call) admit(spec *Spec) error {
	c.spec = spec
	if err := c.checkAccess(spec); err != nil {
		return err
	}
	if err := c.checkRate(); err != nil {
		return err
	}
	if spec.Replays {
		return nil
	}
	return c.checkQuota(c.App.Store.Reader)
}

func (c *Call) checkAccess(spec *Spec) error {
	if spec.Allows(c.Caller) {
		return nil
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
		c.spec.Name, c.spec.PerMinute, (wait+time.Second-1)/time.Second)}
}

func (c *Call) checkQuota(r db.Reader) error {
	if c.spec.Quota == 0 || !c.IsAgent() || !access.PlanOf(c.Workspace).Metered {
		return nil
	}
	usage, err := r.Usage(c.Workspace.ID, Month())
	for _, used := range usage {
		if used.Tool == c.spec.Name && used.Calls >= c.spec.Quota {
			return Refusal{fault.New(fault.QuotaExceeded, "The monthly quota of %d %s calls on the %s plan is used up. Nothing was done. "+
				"It starts again in %s, or the operator can change the plan.",
				c.spec.Quota, c.spec.Name, c.Workspace.Plan, duration.Format(time.Until(MonthEnd()).Round(time.Minute)))}
		}
	}
	return err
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

// Free says that the call made no new work, and so costs no quota.
func (c *Call) Free() { c.free = true }

// Month is the quota period that it is now.
func Month() string { return time.Now().UTC().Format("2006-01") }

// MonthEnd is when the quotas next start again.
func MonthEnd() time.Time {
	year, month, _ := time.Now().UTC().Date()
	return time.Date(year, month+1, 1, 0, 0, 0, 0, time.UTC)
}

package app

import (
	"errors"
	"fmt"
	"runtime/debug"
	"syscall"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/audit"
)

// Call is a caller's request. It runs operations one after another, never two at once.
type Call struct {
	access.Caller
	App    *App
	Origin audit.Origin
	// Audience words the messages in results. Problems are returned as data.
	Audience phrase.Audience
	// Address is where the caller reached serve, if it came over HTTP.
	Address string
	// Sample asks the client's model, and is nil if it cannot be asked. It may return ErrAskClient.
	Sample func(prompt string, maxTokens int) (string, error)

	progress
}

// progress is the state of the operation that is running.
type progress struct {
	spec  *Spec
	entry *audit.Entry
	// A free call made no new work, and so costs no quota.
	free, committed bool
	// refusal is set by a call that answers with a result for each item, when it refused them all.
	refusal error
}

// NewCall starts a request from one kind of audience.
func (a *App) NewCall(caller access.Caller, origin audit.Origin, kind phrase.Kind) *Call {
	return &Call{Caller: caller, App: a, Origin: origin, Audience: access.AudienceIn(caller.Workspace, kind)}
}

// ErrAskClient ends a call whose client must first answer a question, and then call again.
var ErrAskClient = errors.New("the client is asked for input")

// RunTool runs a tool's code under one audit row, which the operation that it calls shares.
func (c *Call) RunTool(spec *Spec, arguments []byte, work func() error) error {
	return c.audited(spec, arguments, false, func() error {
		if err := c.App.Audit.Admit(c.entry); err != nil {
			return Refusal{err}
		}
		if err := c.checkAccess(spec); err != nil {
			return err
		}
		return work()
	})
}

// Refuse audits a request that never reached an operation.
func (c *Call) Refuse(name string, arguments []byte, cause error) {
	_ = c.audited(&Spec{Name: name}, arguments, false, func() error { return cause }) // the caller has the cause
}

// audited sees that work leaves an audit row. If it is quiet, only a denial does.
func (c *Call) audited(spec *Spec, arguments []byte, quiet bool, work func() error) error {
	caller := c.Caller
	if spec.Folder {
		caller.Workspace = db.Workspace{}
	}
	c.progress = progress{spec: spec, entry: audit.NewEntry(caller, c.Origin, spec.Name, arguments)}
	defer func() { c.progress = progress{} }()

	err := recovered(work)
	if quiet && audit.StatusOf(err) != audit.Denied {
		return err
	}
	asking := errors.Is(err, ErrAskClient)
	if asking {
		c.free = true
		err = nil
	}
	if err == nil && !c.committed {
		err = c.commit(func(*db.Tx) error { return nil })
	}
	// The log is append-only, so a failure after a commit gets a row of its own.
	if err != nil {
		c.entry.Describe(c.Explain(err))
		if unrecorded := c.App.Audit.Record(c.entry, audit.StatusOf(err)); unrecorded != nil {
			c.App.Audit.Announce(c.entry, unrecorded)
		}
	}
	c.App.Audit.Announce(c.entry, err)
	if asking && err == nil {
		return ErrAskClient
	}
	return err
}

func recovered(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}

// Commit stores a change, its quota charge and its audit row together, or none of
// them. It refuses a caller who has been shut out since the call began.
func (c *Call) Commit(change func(*db.Tx) error) error {
	return c.commit(func(tx *db.Tx) error {
		if err := c.Confirm(tx.Reader); err != nil {
			return err
		}
		return change(tx)
	})
}

func (c *Call) commit(change func(*db.Tx) error) error {
	err := c.App.Store.Write(func(tx *db.Tx) error {
		if err := change(tx); err != nil {
			return err
		}
		if err := c.charge(tx); err != nil {
			return err
		}
		return c.App.Audit.Add(tx, c.entry, audit.StatusOf(c.refusal))
	})
	if err == nil {
		c.committed = true
	}
	return err
}

// Changed tells the audit row what the commit that is under way changed. It must name no secret.
func (c *Call) Changed(format string, args ...any) { c.entry.Describe(fmt.Sprintf(format, args...)) }

// Explain is what the caller may know of an error. The cause of one that is no problem is only in the log.
func (c *Call) Explain(err error) string { return Explain(err, c.Audience, c.Origin.RequestID) }

// Explain is Call.Explain for a request that has no caller.
func Explain(err error, audience phrase.Audience, requestID string) string {
	if problem := fault.As(err); problem != nil {
		return problem.For(audience)
	}
	if db.IsTransient(err) || errors.Is(err, syscall.ENOSPC) {
		return "Postern could not write to its data folder: the disk is full, failing or busy. Nothing was stored. " +
			"Try again, and tell the operator (request " + requestID + ")."
	}
	return "Internal error. The operator can find it in the log (request " + requestID + ")."
}

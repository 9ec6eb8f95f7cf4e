package app

import (
	"cmp"
	"context"

	"postern/db"
	"postern/internal/service/access"
	"postern/internal/service/setup"
)

// ClientSetup asks for an entry in a client's configuration. With no access or no accounts, its earlier key's stay.
type ClientSetup struct {
	setup.Request
	AgentLimits
}

// SetUpClient adds Postern to a client's configuration, or prints the entry, and settles the client's key.
var SetUpClient = operation(Spec{Name: "set_up_client", Needs: access.Operator},
	func(_ context.Context, call *Call, in ClientSetup) (result setup.Result, err error) {
		asked := AgentLimits{cmp.Or(in.Access, access.Publish.String()), in.Accounts}
		limits, err := asked.check(call, call.Reader)
		if err != nil {
			return result, err
		}
		if in.Access == "" {
			limits.Level = 0
		}
		job := setup.Job{Request: in.Request, Caller: call.Caller, Limits: limits, Data: call.App.Dir, Getenv: call.App.Config.Getenv}
		return job.Run(func(change func(*db.Tx) (setup.Result, error)) error {
			return call.Commit(func(tx *db.Tx) error {
				done, err := change(tx)
				call.Changed("%s", done.Change())
				return err
			})
		})
	})

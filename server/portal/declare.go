package portal

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
	"postern/platforms"
	"postern/server/tool"
)

// product is what one network's tools have in common.
type product struct {
	*portal
	network *platforms.Network
	client  func(*platforms.Session) platforms.API
	// variables hold a user's credential, and readVariables any that can read. The first that is set is used.
	variables, readVariables []string
	// targetVariable holds the id, of targetForm, that targeted arguments may leave out.
	targetVariable string
	targetForm     tool.Form
}

// What a tool does to its network.
var (
	reads    = tool.Hints{ReadOnly: true, Idempotent: true, OpenWorld: true}
	adds     = tool.Hints{Destructive: true, OpenWorld: true} // what is sent cannot be unseen
	replaces = tool.Hints{Destructive: true, Idempotent: true, OpenWorld: true}
	marks    = tool.Hints{Idempotent: true, OpenWorld: true}
)

// declare makes a tool. Its work runs with a credential, and only once the arguments are within that credential's bounds.
func declare[In arguments](n *product, hints tool.Hints, name, title, doc string, work func(*use, In) (tool.Text, error)) *tool.Tool {
	spec := tool.Spec{Name: n.network.Name + "_" + name, Title: title, Doc: doc, Hints: hints, Needs: access.Publish}
	if hints.ReadOnly {
		spec.Needs = access.Read
	}
	return tool.New(spec, func(ctx context.Context, call *app.Call, in In) (out tool.Text, err error) {
		u := &use{product: n, ctx: ctx, call: call, spec: &spec, in: in}
		u.work = func() (err error) {
			out, err = work(u, in)
			return err
		}
		if err := u.run(); err != nil {
			return "", u.fail(err)
		}
		return out, nil
	})
}

// use is one call of a tool.
type use struct {
	*product
	ctx  context.Context
	call *app.Call
	spec *tool.Spec
	in   arguments
	work func() error

	// variable is where the credential came from, or is "" for a connected account's.
	variable string
	account  db.Account
	session  *platforms.Session
	api      platforms.API
	scrub    scrubber
	// target is the id in targeted arguments, or what stands for it.
	target string
	// recorded means that the audit row is written; doubt, that the change may have happened though it failed.
	recorded, doubt bool
}

func (u *use) connected() bool { return u.variable == "" }

func (u *use) run() error {
	if in, has := u.in.(checked); has {
		if err := in.check(); err != nil {
			return err
		}
	}
	// Asked again when the change is recorded. Asking now spares the network the requests that come before.
	if !u.spec.Hints.ReadOnly {
		if err := u.Posts.AllowDirect(u.Store.Reader, u.call.Caller); err != nil {
			return err
		}
	}
	if in, has := u.in.(targeted); has {
		_, u.target = in.target()
	}
	env := u.environmentOf(u.call.Caller)
	set := slices.DeleteFunc(slices.Clone(u.fitting()), func(variable string) bool { return env(variable) == "" })
	if len(set) == 0 || u.in.account() != "" {
		return u.asAccount()
	}
	err := u.asVariable(set[0])
	// A Google login may be for other products only, and the key is there to read with.
	if rejected(err) && set[0] != youtubeKey && slices.Contains(set, youtubeKey) {
		return u.asVariable(youtubeKey)
	}
	return err
}

func rejected(err error) bool { return err != nil && platforms.KindOf(err) == platforms.Reauth }

// fitting lists the variables whose credential can make this call.
func (u *use) fitting() []string {
	if in, has := u.in.(personal); has && in.needsUser() || !u.spec.Hints.ReadOnly || u.readVariables == nil {
		return u.variables
	}
	return u.readVariables
}

func (u *use) asVariable(variable string) error {
	session, err := u.sessionOf(u.ctx, u.network, variable)
	u.variable = variable
	if u.open(session); err != nil {
		return err
	}
	if in, has := u.in.(targeted); has && u.target == "" && u.targetVariable != "" {
		if argument, _ := in.target(); u.getenv(u.targetVariable) == "" {
			return invalid("%s is missing. Give it, or have the operator set %s.", argument, u.targetVariable)
		}
		if u.target, err = u.variableAs(u.targetVariable, u.targetForm); err != nil {
			return err
		}
	}
	return u.work()
}

func (u *use) asAccount() (err error) {
	if u.account, err = u.choose(); err != nil {
		return err
	}
	if in, has := u.in.(targeted); has && u.target != "" && u.target != u.account.RemoteID {
		argument, _ := in.target()
		return u.notOwn(argument, u.target, u.account.RemoteID)
	}
	u.target = u.account.RemoteID
	return u.Accounts.UseOptional(u.ctx, u.account, func(session *platforms.Session) error {
		u.open(session)
		if in, has := u.in.(confined); has {
			if err := in.confine(u); err != nil {
				return err
			}
		}
		return u.work()
	})
}

func (u *use) open(session *platforms.Session) {
	u.pinVersions(session)
	u.session, u.api, u.scrub = session, u.client(session), scrubberOf(session)
	if u.variable == youtubeKey {
		u.api.Authorize = asAPIKey
	}
}

// choose finds the connected account that is meant: the one named, the only one, or the target's.
func (u *use) choose() (db.Account, error) {
	all, err := u.Store.Accounts(u.call.Scope())
	if err != nil {
		return db.Account{}, err
	}
	all = slices.DeleteFunc(all, func(account db.Account) bool { return account.Network != u.network.Name })
	if len(all) == 0 {
		return db.Account{}, u.noCredential()
	}
	which := strings.TrimPrefix(u.in.account(), "@")
	matches := slices.DeleteFunc(slices.Clone(all), func(account db.Account) bool {
		return which != "" && !strings.EqualFold(which, account.ID) && !strings.EqualFold(which, account.Handle) && which != account.RemoteID
	})
	if at := slices.IndexFunc(matches, func(account db.Account) bool { return account.RemoteID == u.target }); at >= 0 {
		return matches[at], nil
	}
	if len(matches) == 1 {
		return matches[0], nil
	}
	var choices strings.Builder
	for _, account := range all {
		fmt.Fprintf(&choices, "\n  %s  %s, whose id there is %s", account.ID, accounts.Describe(account), account.RemoteID)
	}
	return db.Account{}, invalid("It is not clear which %s account is meant. Give account as one of these:%s", u.network.Label, &choices)
}

func (u *use) noCredential() error {
	variables := strings.Join(u.fitting(), " or ")
	variables = strings.Replace(variables, googleRefreshToken, googleRefreshToken+" (with "+googleClientID+" and "+googleClientSecret+")", 1)
	connect := accounts.AddCommand(u.Store.Reader, u.call.Workspace.ID, u.network.Name)
	switch {
	case u.in.account() != "":
		return fault.New(fault.NotFound, "account: you have no connected %s account. Leave account out to use %s, or have the operator run: %s", u.network.Label, variables, connect)
	case servedByEnvironment(u.call.Caller):
		return fault.New(fault.Unavailable, "There is no %s credential for this call. The operator must set %s, or run: %s", u.network.Label, variables, connect)
	}
	return fault.New(fault.Unavailable, "You have no connected %s account. %s serves only the default workspace, and no key that is limited to named accounts. The operator can run: %s",
		u.network.Label, variables, connect)
}

// notOwn refuses an id that a connected account may not reach. Own is the id that it may, if there is only one.
func (u *use) notOwn(argument, given, own string) error {
	refusal := fault.New(fault.Denied, "%s %s does not belong to the account %s, which reaches only what is its own. Nothing was done.", argument, fault.Quote(given), accounts.Describe(u.account))
	if own != "" {
		refusal.Then(phrase.Format("Its %s is %s.", argument, own))
	}
	return refusal
}

// fail words an error for the caller.
func (u *use) fail(err error) error {
	answer, isAnswer := errors.AsType[*platforms.Error](err)
	if isAnswer {
		if answer.Kind == platforms.Reauth && !u.connected() {
			answer = answer.Advise("The operator must check " + u.variable + ".")
		}
		err = &fault.Error{Code: fault.Upstream, What: phrase.Plain(answer.Message), RetryAfter: answer.RetryAfter}
	}
	if known := fault.As(err); known != nil && u.session != nil {
		message := u.scrub(known.For(u.call.Audience))
		if known.RetryAfter > 0 {
			message += fmt.Sprintf(" It asks for a wait of %.0f seconds.", known.RetryAfter.Seconds())
		}
		if u.doubt {
			message += " The change may have happened, and was not tried again. Look on " + u.network.Label + " before you repeat it."
		} else if !u.spec.Hints.ReadOnly && (known.Code == fault.Upstream || u.recorded) {
			message += " Nothing was changed."
		}
		known.What, known.Next = phrase.Plain(message), nil
	}
	return err
}

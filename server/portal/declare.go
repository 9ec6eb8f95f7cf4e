package portal

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
	"postern/platforms"
	"postern/server/tool"
)

// toolSet is what one network's tools have in common.
type toolSet struct {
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
	reads        = tool.Hints{ReadOnly: true, Idempotent: true, OpenWorld: true}
	adds         = tool.Hints{Destructive: true, OpenWorld: true} // what is sent cannot be unseen
	replaces     = tool.Hints{Destructive: true, Idempotent: true, OpenWorld: true}
	acknowledges = tool.Hints{Idempotent: true, OpenWorld: true}
)

// declare makes a tool. Its work runs with a credential, and only once the arguments are within that credential's bounds.
func declare[In arguments](
	set *toolSet, hints tool.Hints, name, title, doc string, work func(*toolCall, In) (tool.Text, error),
) *tool.Tool {
	spec := tool.Spec{Name: set.network.Name + "_" + name, Title: title, Doc: doc, Hints: hints, Needs: access.Publish}
	if hints.ReadOnly {
		spec.Needs = access.Read
	}
	return tool.New(spec, func(ctx context.Context, call *app.Call, in In) (out tool.Text, err error) {
		c := &toolCall{toolSet: set, ctx: ctx, call: call, spec: &spec, in: in}
		c.work = func() (err error) {
			out, err = work(c, in)
			return err
		}
		if err := c.run(); err != nil {
			return "", c.fail(err)
		}
		return out, nil
	})
}

// toolCall is one call of a tool.
type toolCall struct {
	*toolSet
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
	// failure is the network's answer to the tool's change, if that failed.
	failure *platforms.Error
}

func (c *toolCall) connected() bool { return c.variable == "" }

func (c *toolCall) run() error {
	if in, has := c.in.(checked); has {
		if err := in.check(); err != nil {
			return err
		}
	}
	// Asked again when the change is recorded. Asking now spares the network the requests that come before.
	if !c.spec.Hints.ReadOnly {
		if err := c.Posts.RefuseWaiting(c.Store.Reader, c.call.Caller); err != nil {
			return err
		}
	}
	if in, has := c.in.(targeted); has {
		_, c.target = in.target()
	}
	env := c.environmentOf(c.call.Caller)
	given := slices.DeleteFunc(slices.Clone(c.fitting()), func(variable string) bool { return env(variable) == "" })
	if len(given) == 0 || c.in.account() != "" {
		return c.asAccount()
	}
	err := c.asVariable(given[0])
	// A Google login may be for other products only, and the key is there to read with.
	if rejected(err) && given[0] != youtubeKey && slices.Contains(given, youtubeKey) {
		return c.asVariable(youtubeKey)
	}
	return err
}

func rejected(err error) bool { return err != nil && platforms.KindOf(err) == platforms.Reauth }

// fitting lists the variables whose credential can make this call.
func (c *toolCall) fitting() []string {
	in, mayBePersonal := c.in.(personal)
	needsUser := !c.spec.Hints.ReadOnly || mayBePersonal && in.needsUser()
	if needsUser || c.readVariables == nil {
		return c.variables
	}
	return c.readVariables
}

func (c *toolCall) asVariable(variable string) error {
	session, err := c.sessionOf(c.ctx, c.network, variable)
	c.variable = variable
	c.open(session)
	if err != nil {
		return err
	}
	if in, has := c.in.(targeted); has && c.target == "" && c.targetVariable != "" {
		if argument, _ := in.target(); c.getenv(c.targetVariable) == "" {
			return invalid("%s is missing. Give it, or have the operator set %s.", argument, c.targetVariable)
		}
		if c.target, err = c.variableAs(c.targetVariable, c.targetForm); err != nil {
			return err
		}
	}
	return c.work()
}

func (c *toolCall) asAccount() (err error) {
	if c.account, err = c.choose(); err != nil {
		return err
	}
	if in, has := c.in.(targeted); has && c.target != "" && c.target != c.account.RemoteID {
		argument, _ := in.target()
		return c.notOwn(argument, c.target, c.account.RemoteID)
	}
	c.target = c.account.RemoteID
	return c.Accounts.UseOptional(c.ctx, c.account, func(session *platforms.Session) error {
		c.open(session)
		if in, has := c.in.(confined); has {
			if err := in.confine(c); err != nil {
				return err
			}
		}
		return c.work()
	})
}

func (c *toolCall) open(session *platforms.Session) {
	c.pinVersions(session)
	c.session = session
	c.api = c.client(session)
	c.scrub = scrubberOf(session)
	if c.variable == youtubeKey {
		c.api.Authorize = asAPIKey
	}
}

func (c *toolCall) accountsOnNetwork() ([]db.Account, error) {
	all, err := c.Store.Accounts(c.call.Scope())
	return slices.DeleteFunc(all, func(account db.Account) bool { return account.Network != c.network.Name }), err
}

// choose finds the connected account that is meant: the one named, the only one, or the target's.
func (c *toolCall) choose() (db.Account, error) {
	all, err := c.accountsOnNetwork()
	if err != nil {
		return db.Account{}, err
	}
	if len(all) == 0 {
		return db.Account{}, c.noCredential()
	}
	matches := accounts.Called(all, c.in.account())
	if at := slices.IndexFunc(matches, func(account db.Account) bool { return account.RemoteID == c.target }); at >= 0 {
		return matches[at], nil
	}
	if len(matches) == 1 {
		return matches[0], nil
	}
	var choices strings.Builder
	for _, account := range all {
		fmt.Fprintf(&choices, "\n  %s  %s, whose id there is %s", account.ID, accounts.Describe(account), account.RemoteID)
	}
	return db.Account{}, invalid("It is not clear which %s account is meant. Give account as one of these:%s", c.network.Label, &choices)
}

func (c *toolCall) noCredential() error {
	names := slices.Clone(c.fitting())
	if at := slices.Index(names, googleRefreshToken); at >= 0 {
		names[at] += " (with " + googleClientID + " and " + googleClientSecret + ")"
	}
	variables, label := strings.Join(names, " or "), c.network.Label
	var problem *fault.Error
	switch {
	case c.in.account() != "":
		problem = fault.New(fault.NotFound, "account: you have no connected %s account. Leave account out to use %s.", label, variables)
	case servedByEnvironment(c.call.Caller):
		problem = fault.New(fault.Unavailable, "There is no %s credential for this call. The operator must set %s, or connect an account.",
			label, variables)
	default:
		problem = fault.New(fault.Unavailable, "You have no connected %s account. "+
			"%s serves only the default workspace, and no key that is limited to named accounts.", label, variables)
	}
	return problem.Then(advice.ConnectAccount(c.network.Name))
}

// notOwn refuses an id that a connected account may not reach. If it has just one id of that kind, the refusal names it.
func (c *toolCall) notOwn(argument, given, own string) error {
	refusal := fault.New(fault.Denied, "%s %s does not belong to the account %s, which reaches only what is its own. Nothing was done.",
		argument, fault.Quote(given), accounts.Describe(c.account))
	if own != "" {
		refusal.Then(phrase.Format("Its %s is %s.", argument, own))
	}
	return refusal
}

// fail adds to a problem what its caller must know of the call: how long to wait, and whether anything changed.
func (c *toolCall) fail(err error) error {
	if answer, isAnswer := errors.AsType[*platforms.Error](err); isAnswer {
		if answer.Kind == platforms.Reauth && !c.connected() {
			answer = answer.Advise("The operator must check " + c.variable + ".")
		}
		err = &fault.Error{Code: fault.Upstream, What: phrase.Plain(answer.Message), RetryAfter: answer.RetryAfter}
	}
	problem := fault.As(err)
	if problem == nil || c.session == nil {
		return err
	}
	said := phrase.List{scrubbed{problem, c.scrub}}
	if problem.RetryAfter > 0 {
		said = append(said, phrase.Format("It asks for a wait of %.0f seconds.", problem.RetryAfter.Seconds()))
	}
	changeFailed := c.failure != nil || !c.spec.Hints.ReadOnly && problem.Code == fault.Upstream
	if c.failure != nil && c.failure.Kind == platforms.Unknown {
		said = append(said, phrase.Format("The change may have happened, and was not tried again. Look on %s before you repeat it.",
			c.network.Label))
	} else if changeFailed {
		said = append(said, phrase.Plain("Nothing was changed."))
	}
	return &fault.Error{Code: problem.Code, Field: problem.Field, What: said, RetryAfter: problem.RetryAfter}
}

// scrubbed is a phrase less the call's secrets.
type scrubbed struct {
	phrase.Phrase
	scrub scrubber
}

func (s scrubbed) For(audience phrase.Audience) string { return s.scrub(s.Phrase.For(audience)) }

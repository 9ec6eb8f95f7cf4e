// Package access says who is calling and what they may do: levels, keys, workspaces and plans.
package access

import (
	"cmp"
	"slices"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/settings"
)

// Level is how much a caller may do. Each includes those before it.
type Level int

// The levels. The zero level may do nothing, and no tool may ask for it.
const (
	Read Level = iota + 1
	Draft
	Publish
	// Person is no agent: a member of the workspace, who can approve and settle posts.
	Person
	// Operator is the person who runs this Postern, and may act on all of it.
	Operator
)

var levelNames = []string{"none", "read", "draft", "publish", "person", "operator"}

func (l Level) String() string { return levelNames[l] }

// ParseLevel reads the name of a level that an agent can have.
func ParseLevel(name string) (Level, error) {
	if level := Level(slices.Index(levelNames, name)); level >= Read && level <= Publish {
		return level, nil
	}
	return 0, fault.New(fault.Invalid, "%s is not an access level. Use read, draft or publish.", fault.Quote(name))
}

// Caller is who makes a call, as of that call.
type Caller struct {
	Workspace db.Workspace
	Settings  *settings.Values
	// Reader sees the settings, keys, sessions and accounts as they were when the call began, and all else as it is.
	Reader db.Reader
	Level  Level
	// Key is zero for a person, and for a local agent that has none. For an OAuth client it is the grant.
	Key db.Key
	// ClientID is set only for an OAuth client.
	ClientID string
	// Person is the name of someone who has signed in to the pages.
	Person string
	// MemberID is that person's id, unless they are the operator.
	MemberID string
	// Reviewer marks a member who may only read posts and decide on drafts. Their level is Person.
	Reviewer bool
	// Via is stored with a post: mcp, cli, api or web.
	Via string
}

// ErrOnlyReviewer refuses a reviewer anything else.
var ErrOnlyReviewer = fault.New(fault.Denied,
	"A reviewer sees the calendar and the posts, and decides on drafts. Ask the operator to make you an editor. Nothing was done.")

// Scope is all that the caller can see or touch. Every query made for a caller takes it.
func (c Caller) Scope() db.Scope {
	return db.Scope{WorkspaceID: c.Workspace.ID, Accounts: c.Key.Accounts}
}

// IsAgent is true of every caller but a person.
func (c Caller) IsAgent() bool { return c.Level < Person }

// AgentID tells one agent from another within a workspace. All that have no key count as one.
// It is "" for a person, and for Postern when it acts for a repeat.
func (c Caller) AgentID() string {
	if !c.IsAgent() || c.Workspace.ID == "" {
		return ""
	}
	return cmp.Or(c.Key.ID, "local")
}

// LocalAgent is the name of every agent that has no key.
const LocalAgent = "local agent"

// Name says who the caller is, for people.
func (c Caller) Name() string {
	switch {
	case c.Key.ID != "":
		return c.Key.Name
	case c.IsAgent():
		return LocalAgent
	}
	return cmp.Or(c.Person, "operator")
}

// Callers turns proofs of identity into callers. It reads the database each
// time, so a revoked key or a changed setting counts at once.
type Callers struct {
	Store    *db.Store
	Settings *settings.Settings
}

// Local is someone who has the data folder, acting at a level.
func (c Callers) Local(workspace string, level Level) (Caller, error) {
	found, err := FindWorkspace(c.Store.Reader, workspace)
	if err != nil {
		return Caller{}, err
	}
	return c.complete(c.Store.Reader, Caller{Workspace: found, Level: level})
}

// complete adds the settings, and the level of any key or grant. It refuses an agent that the plan does not allow.
func (c Callers) complete(r db.Reader, caller Caller) (_ Caller, err error) {
	caller.Reader = r
	if caller.Key.ID != "" {
		if caller.Level, err = ParseLevel(caller.Key.Access); err != nil {
			return caller, err
		}
	}
	if caller.IsAgent() && !PlanOf(caller.Workspace).Agents {
		caller.Level = 0
		return caller, CheckAgents(caller.Workspace)
	}
	caller.Settings, err = c.Settings.For(r, caller.Workspace.ID)
	return caller, err
}

// SignedIn is a person on the pages, in a workspace that they may enter.
func (c Callers) SignedIn(user db.User, workspace db.Workspace) (Caller, error) {
	caller := Caller{Workspace: workspace, Level: Operator, Person: user.Name, Via: "web"}
	if !user.Operator {
		role, err := c.Store.Role(workspace.ID, user.ID)
		if err != nil {
			return Caller{}, err
		}
		caller.Level = Person
		caller.MemberID = user.ID
		caller.Reviewer = role != db.Editor
	}
	return c.complete(c.Store.Reader, caller)
}

// Maker is the caller as the maker of a key or a webhook.
func (c Caller) Maker() db.Maker { return db.Maker{MakerID: c.MemberID, MadeBy: c.Name()} }

// ID is that of the caller's key, grant or membership. It is "" for the operator and for a local agent.
func (c Caller) ID() string { return cmp.Or(c.Key.ID, c.MemberID) }

// ShutOut reports whether the caller who had this ID has since been revoked, blocked, removed or made a reviewer.
func ShutOut(r db.Reader, workspaceID, callerID string) (bool, error) {
	if callerID == "" {
		return false, nil
	}
	admitted, err := r.Admitted(workspaceID, callerID)
	return !admitted, err
}

// Confirm refuses a caller who was shut out after their call began. Run it in the transaction of the
// call's change. The change is then either refused, or made before the stop, which withdraws it.
func (c Caller) Confirm(r db.Reader) error {
	if c.MemberID != "" {
		return c.confirmMember(r)
	}
	out, err := ShutOut(r, c.Workspace.ID, c.ID())
	if err != nil || !out {
		return err
	}
	return fault.New(fault.Denied, "This agent's access was ended while this call ran. Nothing was done.")
}

func (c Caller) confirmMember(r db.Reader) error {
	role, err := r.Role(c.Workspace.ID, c.MemberID)
	switch {
	case err != nil:
		return err
	case role == "":
		return fault.New(fault.Denied, "You are no longer a member of this workspace. Nothing was done.")
	case role == db.Reviewer && !c.Reviewer:
		return ErrOnlyReviewer
	}
	return nil
}

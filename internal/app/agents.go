package app

import (
	"net/url"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/lib/field"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
	"postern/internal/service/grants"
	"postern/internal/service/posts"
)

// AgentLimits is what a person lets a key or a grant do, as they gave it.
type AgentLimits struct {
	Access string
	// Accounts has ids, handles or networks. It is nil for all accounts.
	Accounts []string
}

func (l AgentLimits) check(call *Call, r db.Reader) (limits access.Limits, err error) {
	if limits.Level, err = access.ParseLevel(strings.ToLower(l.Access)); err != nil {
		return limits, problemWith(field.KeyAccess, err)
	}
	// An unset shell variable must not widen a key.
	if l.Accounts != nil && len(l.Accounts) == 0 {
		return limits, fault.New(fault.Invalid, "%v is empty. Name some, or leave it out for all.", field.KeyAccounts)
	}
	for _, which := range l.Accounts {
		account, err := accounts.Choose(r, call.Scope(), which)
		if err != nil {
			return limits, problemWith(field.KeyAccounts, err)
		}
		limits.Accounts = append(limits.Accounts, account.ID)
	}
	return limits, nil
}

// problemWith says which field a problem is about. Any other error stays as it is.
func problemWith(which phrase.Field, err error) error {
	if problem := fault.As(err); problem != nil {
		return fault.New(fault.Invalid, "%v: %v", which, problem)
	}
	return err
}

// KeyRequest asks for a key.
type KeyRequest struct {
	Name string
	AgentLimits
	// Lifetime is a duration such as 30d, or nil for a key that does not expire.
	Lifetime *string
}

// MadeKey is a new key. Its secret is here and nowhere else.
type MadeKey struct {
	db.Key
	Secret string `json:"key"`
}

// CreateKey makes a key for an agent.
var CreateKey = change(Spec{Name: "create_key", Needs: access.Person},
	func(call *Call, tx *db.Tx, in KeyRequest) (made MadeKey, err error) {
		limits, err := in.check(call, tx.Reader)
		if err != nil {
			return made, err
		}
		var lifetime time.Duration
		if in.Lifetime != nil {
			if lifetime, err = duration.Parse(*in.Lifetime); err != nil {
				return made, problemWith(field.KeyLifetime, err)
			}
			if lifetime == 0 {
				return made, fault.New(fault.Invalid, "%v is zero. Give a duration such as 30d, or none for a key that lasts.", field.KeyLifetime)
			}
		}
		made.Key, made.Secret, err = access.CreateKey(tx, call.Caller, in.Name, limits, lifetime)
		call.Changed("Made the key %q (%s), with %s.", made.Name, made.ID, access.Reach(made.Access, made.Accounts))
		return made, err
	})

// ListKeys lists the workspace's keys, live or not, oldest first.
var ListKeys = read("list_keys", access.Person, func(call *Call, _ None) ([]db.Key, error) {
	return db.List[db.Key](call.Reader, call.Workspace.ID)
})

// Revocation names a key by its id, name or secret.
type Revocation struct {
	Key       string
	KeepPosts bool
}

// RevokeKey ends a key, and stops its work unless that is to be kept.
var RevokeKey = change(Spec{Name: "revoke_key", Needs: access.Person},
	func(call *Call, tx *db.Tx, in Revocation) (posts.RevokedKey, error) {
		revoked, err := call.App.Posts.RevokeKey(tx, call.Workspace.ID, in.Key, in.KeepPosts)
		call.Changed("Revoked the key %q (%s). %s", revoked.Name, revoked.ID, revoked.Summary())
		return revoked, err
	})

// ListClients lists the OAuth clients that a person has let in or judged. Given true, it adds those that have only registered.
var ListClients = read("list_clients", access.Operator, func(call *Call, all bool) ([]grants.Listed, error) {
	return grants.List(call.Reader, all)
})

// JudgeClient has an operation for each verdict, which takes a client's id or name.
var JudgeClient = map[grants.Verdict]*Operation[string, grants.Judged]{
	grants.Verify: judgeClient(grants.Verify), grants.Block: judgeClient(grants.Block), grants.Revoke: judgeClient(grants.Revoke),
}

func judgeClient(verdict grants.Verdict) *Operation[string, grants.Judged] {
	return change(Spec{Name: string(verdict) + "_client", Needs: access.Operator, Folder: true},
		func(call *Call, tx *db.Tx, client string) (grants.Judged, error) {
			judged, err := grants.Judge(tx, call.App.Posts, client, verdict)
			call.Changed("%s Its id is %s.", judged.Summary(), judged.ID)
			return judged, err
		})
}

// GrantRequest is a client's request for consent, with the limits that the person chose.
type GrantRequest struct {
	grants.Request
	AgentLimits
}

// AllowClient stores a grant, and returns the code that the client exchanges for its tokens.
var AllowClient = change(Spec{Name: "allow_client", Needs: access.Person},
	func(call *Call, tx *db.Tx, in GrantRequest) (code string, err error) {
		consent := grants.Consent{Request: in.Request, Workspace: call.Workspace}
		if consent.Limits, err = in.check(call, tx.Reader); err != nil {
			return "", err
		}
		if consent.User, err = call.user(tx.Reader); err != nil {
			return "", err
		}
		redirect, err := url.Parse(in.RedirectURI)
		if err != nil {
			return "", err
		}
		call.Changed("Gave the client %q (%s) %s, through %s.",
			in.Client.Name, in.Client.ID, access.Reach(consent.Level.String(), consent.Accounts), redirect.Host)
		return grants.Approve(tx, consent)
	})

// ListGrants lists the workspace's live grants, oldest first.
var ListGrants = read("list_grants", access.Person, func(call *Call, _ None) ([]db.Grant, error) {
	return grants.Live(call.Reader, call.Workspace.ID)
})

// DisconnectClient ends the grant that has an id, and stops its work.
var DisconnectClient = change(Spec{Name: "disconnect_client", Needs: access.Person},
	func(call *Call, tx *db.Tx, id string) (grants.Ended, error) {
		ended, err := grants.Disconnect(tx, call.App.Posts, call.Workspace.ID, id)
		call.Changed("Disconnected %q (%s). %s", ended.Name, ended.ID, ended.Summary())
		return ended, err
	})

package app

import (
	"net/url"

	"postern/db"
	"postern/internal/service/access"
	"postern/internal/service/grants"
)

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

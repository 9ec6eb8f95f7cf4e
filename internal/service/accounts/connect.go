package accounts

import (
	"context"
	"errors"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/alerts"
	"postern/platforms"
)

// Identify asks the network which accounts a login reaches. A token that has
// ended is renewed, if it came with the means, and the accounts get the new one.
func (a *Accounts) Identify(ctx context.Context, network *platforms.Network, login platforms.Identity) ([]platforms.Identity, error) {
	session := &platforms.Session{Env: a.Env, Network: network, Account: login.Account, Credential: login.Credential}
	if network.Refresh != nil && login.Credential.RefreshToken != "" {
		session.Renew = func(ctx context.Context) error {
			newer, err := refresh(ctx, *session)
			if err == nil {
				session.Credential = newer
			}
			return err
		}
	}
	identities, err := network.Identify(ctx, session)
	if err != nil {
		problem := session.Problem(err)
		result := "Nothing was connected."
		if given := login.Credential.RefreshToken; given != "" && given != session.Credential.RefreshToken {
			result += " The refresh token has been used, so get a new one."
		}
		return nil, fault.New(fault.Upstream, "%v %s", problem.What, result).Then(problem.Next)
	}
	if len(identities) == 0 {
		return nil, fault.New(fault.NotFound, "That login reaches nothing on %s that can be posted to.", network.Label)
	}
	return identities, nil
}

// Connect stores an account. One that the workspace has had before keeps its
// id, its posts and, if the new credential has none, its refresh token.
func (a *Accounts) Connect(
	tx *db.Tx, workspace db.Workspace, network *platforms.Network, identity platforms.Identity, via string,
) (db.Account, error) {
	account, err := tx.AccountByRemoteID(workspace.ID, network.Name, identity.Account.RemoteID)
	isNew := errors.Is(err, db.ErrNotFound)
	if isNew {
		account = db.Account{
			ID: db.NewID(), WorkspaceID: workspace.ID, Network: network.Name, RemoteID: identity.Account.RemoteID, CreatedAt: db.Now(),
		}
	} else if err != nil {
		return account, err
	}
	var credential platforms.Credential
	if isNew || account.RemovedAt != 0 {
		err = checkRoom(tx.Reader, workspace)
	} else {
		credential, err = a.credential(tx.Reader, account.ID)
	}
	if err != nil {
		return account, err
	}
	credential = credential.Merge(identity.Credential)

	profile := identity.Account
	account.Handle = profile.Handle
	account.Name = profile.Name
	account.AvatarURL = profile.Avatar
	account.Followers = profile.Followers
	account.Server = profile.Server
	account.Facts = string(profile.Facts)
	account.TokenExpiresAt = db.At(credential.Expires)
	account.Trouble = ""
	account.RemovedAt = 0
	if err := a.store(tx, account, credential); err != nil {
		return account, err
	}
	return account, alerts.Emit(tx, alerts.Event{
		WorkspaceID: workspace.ID, Type: alerts.ConnectionConnected,
		Data: alerts.Data{ConnectionID: account.ID, AccountID: account.ID, Platform: network.Name, InitiatedVia: via},
	})
}

// store saves an account with a new credential, and makes its token check and its figures due.
func (a *Accounts) store(tx *db.Tx, account db.Account, credential platforms.Credential) error {
	if err := tx.PutAccount(account); err != nil {
		return err
	}
	if err := a.putCredential(tx, account.ID, credential); err != nil {
		return err
	}
	if err := tx.PutTokenCheck(db.TokenCheck{AccountID: account.ID}); err != nil {
		return err
	}
	return tx.EndFiguresWait(account.ID)
}

func checkRoom(r db.Reader, workspace db.Workspace) error {
	plan := access.PlanOf(workspace)
	connected, err := r.Accounts(db.Scope{WorkspaceID: workspace.ID})
	if err == nil && plan.MaxAccounts >= 0 && len(connected) >= plan.MaxAccounts {
		return fault.New(fault.QuotaExceeded, "The %s plan allows %d accounts.", plan.Name, plan.MaxAccounts).Then(advice.MakeRoom)
	}
	return err
}

package accounts

import (
	"context"
	"time"

	"postern/db"
)

// Ending is when an account will stop working unless a person connects it
// again, or zero if no such time is known. It sends no request.
func (a *Accounts) Ending(ctx context.Context, account db.Account) (time.Time, error) {
	session, err := a.open(account)
	if err != nil {
		return time.Time{}, err
	}
	return finding{Credential: session.Credential, failure: whyNoRefresh(ctx, session)}.end(), nil
}

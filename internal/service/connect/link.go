package connect

import (
	"strconv"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
)

const (
	// LinkPath is followed by the token that reconnects one account.
	LinkPath = "/reconnect/"
	// LinkLifetime is how long such a link works.
	LinkLifetime = time.Hour

	linkPurpose = "reconnect"
)

// Link returns the path of a reconnect link, which ends if the caller is shut out. It is signed, so nothing is stored.
func (f Flow) Link(caller access.Caller, account db.Account) string {
	expires := db.Now().Add(LinkLifetime)
	parts := []string{account.WorkspaceID, account.ID, strconv.FormatInt(int64(expires), 10), caller.ID()}
	return LinkPath + strings.Join(append(parts, f.Key.Sign(linkPurpose, parts...)), ".")
}

// OpenLink returns the account that a link's token is for, and the ID of the caller who made it.
func (f Flow) OpenLink(token string) (account db.Account, makerID string, err error) {
	parts := strings.Split(token, ".")
	if len(parts) != 5 || !f.Key.Verify(parts[4], linkPurpose, parts[:4]...) {
		return account, "", fault.New(fault.NotFound, "This is not a reconnect link. Check that it was copied whole.")
	}
	workspaceID, accountID, makerID := parts[0], parts[1], parts[3]
	if expires, err := strconv.ParseInt(parts[2], 10, 64); err != nil || db.Time(expires) <= db.Now() {
		return account, "", fault.New(fault.Gone, "This link has expired. Ask for a new one.")
	}
	if err := checkLinkMaker(f.Store.Reader, workspaceID, makerID); err != nil {
		return account, "", err
	}
	account, err = accounts.Get(f.Store.Reader, db.Scope{WorkspaceID: workspaceID}, accountID)
	if fault.As(err) != nil {
		return account, "", fault.New(fault.Gone, "The account that this link is for has been removed.")
	}
	return account, makerID, err
}

func checkLinkMaker(r db.Reader, workspaceID, makerID string) error {
	if out, err := access.ShutOut(r, workspaceID, makerID); err != nil || !out {
		return err
	}
	return fault.New(fault.Gone, "Whoever made this link no longer has access, so it has ended. Ask for a new one.")
}

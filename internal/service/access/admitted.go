package access

import (
	"cmp"

	"postern/db"
	"postern/internal/lib/fault"
)

// ID is that of the caller's key, grant or membership. It is "" for the operator and for a local agent.
func (c Caller) ID() string { return cmp.Or(c.Key.ID, c.MemberID) }

// ShutOut reports whether the caller who had this ID has since been revoked, blocked or removed.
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
	out, err := ShutOut(r, c.Workspace.ID, c.ID())
	switch {
	case err != nil || !out:
		return err
	case c.IsAgent():
		return fault.New(fault.Denied, "This agent's access was ended while this call ran. Nothing was done.")
	}
	return fault.New(fault.Denied, "You are no longer a member of this workspace. Nothing was done.")
}

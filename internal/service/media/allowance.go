package media

import (
	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
)

// One agent may use a fifth of its workspace's storage.
const agentShares = 5

// checkShare refuses a file that would take an agent past its share. A person, whose agentID is "", has no such limit.
func checkShare(r db.Reader, workspace db.Workspace, agentID string, more int64) error {
	if agentID == "" {
		return nil
	}
	held, err := r.Holding(workspace.ID, agentID)
	share := access.PlanOf(workspace).StorageBytes / agentShares
	if err == nil && held.MediaBytes+db.ChargedSize(more) > share {
		return fault.New(fault.QuotaExceeded, "One agent may store %s of files. "+
			"Yours, with the upload URLs that you asked for, come to %s, and this file is %s. "+
			"Delete posts that you no longer need; a file that no post uses goes after a day.", size(share), size(held.MediaBytes), size(more))
	}
	return err
}

package settings

import "postern/db"

// RestoreCause is why Postern paused a folder itself.
type RestoreCause string

// The causes.
const (
	Restored RestoreCause = "restored"
	Copied   RestoreCause = "copied"
)

// SetPaused stops or allows sending in a workspace, or with db.FolderScope in all.
func (s *Settings) SetPaused(tx *db.Tx, scope string, paused bool) error {
	if paused {
		return s.put(tx, scope, pausedName, "on")
	}
	if scope == db.FolderScope {
		if err := s.put(tx, scope, restoreName, ""); err != nil {
			return err
		}
	}
	return s.put(tx, scope, pausedName, "")
}

// PauseAfterRestore stops sending in every workspace until a person resumes.
func (s *Settings) PauseAfterRestore(tx *db.Tx, cause RestoreCause) error {
	if err := s.put(tx, db.FolderScope, restoreName, string(cause)); err != nil {
		return err
	}
	return s.SetPaused(tx, db.FolderScope, true)
}

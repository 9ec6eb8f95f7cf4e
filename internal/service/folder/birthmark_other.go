//go:build !linux && !darwin && !windows

package folder

import "postern/db"

func birthmark(string) db.Birthmark { return db.Birthmark{} }

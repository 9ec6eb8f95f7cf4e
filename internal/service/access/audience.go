package access

import (
	"strings"
	"unicode"

	"postern/db"
	"postern/internal/lib/phrase"
)

// AudienceIn is an audience whose suggested commands work in the workspace.
func AudienceIn(workspace db.Workspace, kind phrase.Kind) phrase.Audience {
	audience := phrase.Audience{Kind: kind}
	switch {
	case strings.ContainsFunc(workspace.Name, needsQuoting):
		audience.Workspace = workspace.ID
	case workspace.Name != DefaultWorkspace:
		audience.Workspace = workspace.Name
	}
	return audience
}

func needsQuoting(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
}

package access

import "postern/db"

// SignedIn is a person on the pages, in a workspace that they may enter.
func (c Callers) SignedIn(user db.User, workspace db.Workspace) (Caller, error) {
	caller := Caller{Workspace: workspace, Level: Operator, Person: user.Name, Via: "web"}
	if !user.Operator {
		caller.Level = Person
		caller.MemberID = user.ID
	}
	return c.complete(c.Store.Reader, caller)
}

// Maker is the caller as the maker of a key or a webhook.
func (c Caller) Maker() db.Maker { return db.Maker{MakerID: c.MemberID, MadeBy: c.Name()} }

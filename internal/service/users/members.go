package users

import (
	"slices"
	"strings"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
)

// Invite makes a new person a member of a workspace, and returns the path of their link.
// A name that is taken is a conflict: two people may well have the same one.
func Invite(tx *db.Tx, name string, workspace db.Workspace) (string, error) {
	name = strings.TrimSpace(name)
	if err := access.CheckName("A member", name); err != nil {
		return "", err
	}
	existing, err := Find(tx.Reader, name)
	if err == nil {
		return "", refuseTakenName(tx.Reader, existing, workspace)
	} else if fault.CodeOf(err) != fault.NotFound {
		return "", err
	}
	user := db.User{ID: db.NewID(), Name: name, CreatedAt: db.Now()}
	link, err := putLink(tx, user)
	if err != nil {
		return "", err
	}
	return link, tx.AddMember(user.ID, workspace.ID)
}

func refuseTakenName(r db.Reader, user db.User, workspace db.Workspace) error {
	if err := checkOutside(r, user, workspace); err != nil {
		return err
	}
	return fault.New(fault.Conflict, "There is already a person named %s, so nobody was invited. "+
		"For someone else, give another name.", fault.Quote(user.Name)).Then(advice.AddExisting)
}

// AddExisting lets a person whom Postern knows into one more workspace. Their password, or their link, stays as it is.
func AddExisting(tx *db.Tx, name string, workspace db.Workspace) error {
	user, err := Find(tx.Reader, name)
	if err != nil {
		return err
	}
	if err := checkOutside(tx.Reader, user, workspace); err != nil {
		return err
	}
	return tx.AddMember(user.ID, workspace.ID)
}

// checkOutside refuses a person who can enter the workspace already.
func checkOutside(r db.Reader, user db.User, workspace db.Workspace) error {
	if user.Operator {
		return fault.New(fault.Invalid, "The operator is in every workspace already. Give the member another name.")
	}
	inside, err := isMember(r, user, workspace)
	if err != nil || !inside {
		return err
	}
	return fault.New(fault.Invalid, "%s is already a member of %s. Make them a new link if they need one. "+
		"For someone else, give another name.", fault.Quote(user.Name), fault.Quote(workspace.Name))
}

func isMember(r db.Reader, user db.User, workspace db.Workspace) (bool, error) {
	entered, err := r.WorkspacesOf(user)
	inside := slices.ContainsFunc(entered, func(w db.Workspace) bool { return w.ID == workspace.ID })
	return inside && !user.Operator, err
}

// Package users is the people who sign in to the pages: the operator and the
// members, their one-time links, their passwords and their logins.
package users

import (
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/internal/lib/secret"
)

const (
	// Operator is the name of the user who may do everything.
	Operator = "operator"
	// LinkPath is where a link's token is taken.
	LinkPath = "/join/"
	// LinkLifetime is how long an unused link works.
	LinkLifetime = 48 * time.Hour
)

// Find finds a user by name. The operator exists before their row does.
func Find(r db.Reader, name string) (db.User, error) {
	user, err := r.UserByName(strings.TrimSpace(name))
	switch {
	case !errors.Is(err, db.ErrNotFound):
		return user, err
	case strings.EqualFold(strings.TrimSpace(name), Operator):
		return db.User{ID: db.NewID(), Name: Operator, Operator: true, CreatedAt: db.Now()}, nil
	}
	return user, fault.New(fault.NotFound, "There is no user %s.", fault.Quote(name)).Then(advice.SeeUsers)
}

// NewLink returns the path of a link that sets the user's password, once.
// Their earlier link stops working; their password works until this one is used.
func NewLink(tx *db.Tx, name string) (string, error) {
	user, err := Find(tx.Reader, name)
	if err != nil {
		return "", err
	}
	return putLink(tx, user)
}

func putLink(tx *db.Tx, user db.User) (string, error) {
	token := rand.Text()
	user.LinkHash = secret.Hash(token)
	user.LinkExpiresAt = db.Now().Add(LinkLifetime)
	return LinkPath + token, tx.PutUser(user)
}

// FirstLink is NewLink for the operator, or "" once they have a password.
func FirstLink(tx *db.Tx) (string, error) {
	user, err := Find(tx.Reader, Operator)
	if err != nil || user.Password != "" {
		return "", err
	}
	return putLink(tx, user)
}

// ByLink finds the user whose password a token can set.
func ByLink(r db.Reader, token string) (db.User, error) {
	user, err := r.UserByLink(secret.Hash(token))
	if errors.Is(err, db.ErrNotFound) {
		return user, fault.New(fault.Gone, "This link was used, replaced or has expired.").Then(advice.AskForLink)
	}
	return user, err
}

// Listed is a user with the workspaces that they may enter.
type Listed struct {
	db.User
	Joined     bool           `json:"has_password"`
	Workspaces []db.Workspace `json:"workspaces"`
}

// List shows the operator and then the members.
func List(r db.Reader) ([]Listed, error) {
	all, err := r.Users()
	list := make([]Listed, len(all))
	for i, user := range all {
		workspaces, err := r.WorkspacesOf(user)
		if err != nil {
			return nil, err
		}
		list[i] = Listed{user, user.Password != "", workspaces}
	}
	return list, err
}

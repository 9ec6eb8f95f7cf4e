package app

import (
	"postern/db"
	"postern/internal/service/access"
)

// MadeKey is a new key. Its secret is here and nowhere else.
type MadeKey struct {
	db.Key
	Secret string `json:"key"`
}

// CreateKey makes a key for an agent.
var CreateKey = change(Spec{Name: "create_key", Needs: access.Person},
	func(call *Call, tx *db.Tx, request access.KeyRequest) (made MadeKey, err error) {
		request.Maker = call.Maker()
		made.Key, made.Secret, err = access.CreateKey(tx, call.Workspace, request)
		call.Changed("Made the key %q (%s), with %s access.", made.Name, made.ID, made.Access)
		return made, err
	})

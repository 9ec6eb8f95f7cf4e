package doctor_test

import (
	"testing"

	"github.com/tidwall/gjson"

	"postern/db"
	"postern/internal/test/apptest"
)

func TestAStoredAbbreviationIsPointedOut(t *testing.T) {
	app := apptest.New(t, apptest.Options{})
	zones := func() string {
		return gjson.Get(app.Try("", "doctor", "--json").Out, `#(check=="time zones")#`).Raw
	}
	app.Set("timezone", "America/New_York")
	app.Contains(zones(), `"ok"`)
	slots := db.Slots{AccountID: app.Practice(), WorkspaceID: app.Workspace().ID, Zone: "MST", Times: "daily 09:00"}
	app.Write(func(tx *db.Tx) error { return db.Put(tx, slots) })
	app.Write(func(tx *db.Tx) error {
		sealed, err := app.Key.Seal("timezone", "EST")
		if err != nil {
			return err
		}
		return tx.PutSetting(db.Setting{Scope: slots.WorkspaceID, Name: "timezone", Value: sealed})
	})
	app.Contains(zones(), `"warning"`, "America/New_York", "settings set timezone", "America/Denver", "slots set")
}

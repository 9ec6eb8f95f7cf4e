package platforms

import (
	"encoding/json"
	"testing"
)

func TestMembersDecodesWhatItCan(t *testing.T) {
	const reply = `{"id": 12345678901234567890, "error": {"code": "busy", "message": ["no text"]}, "gone": null}`
	// A map's order changes from run to run, and must not decide what is read.
	for range 50 {
		var id ID
		code, message, missing := "", "", "kept"
		err := json.Unmarshal([]byte(reply), &Members{
			"id": &id, "error.code": &code, "error.message": &message, "gone.name": &missing, "absent": &missing,
		})
		if err == nil || id != "12345678901234567890" || code != "busy" || message != "" || missing != "kept" {
			t.Fatalf("got %q, %q, %q, %q and the error %v", id, code, message, missing, err)
		}
	}
}

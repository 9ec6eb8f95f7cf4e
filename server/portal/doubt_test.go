package portal_test

import (
	"net/http"
	"strings"
	"testing"

	"postern/db"
)

func TestAServerFaultIsNeverARefusal(t *testing.T) {
	for name, body := range map[string]string{
		"a permission": `{"error":{"message":"No permission","code":10}}`,
		"a dead token": `{"error":{"message":"Expired","code":190}}`,
		"a rate limit": `{"error":{"message":"Slow down","code":4}}`,
	} {
		t.Run(name, func(t *testing.T) {
			timeless(t, environment(), func(_ *testing.T, r *rig) {
				r.reply(http.StatusInternalServerError, body)
				r.agent.Refused("facebook_create_post", args{"pageId": "22", "message": "Hello"}, "had a fault", "may have happened")
				r.only("unconfirmed")
				r.agent.Refused("facebook_reply_to_comment", args{"commentId": "1", "message": "Hello"}, "may have happened")
			})
		})
	}
}

func TestAPauseDuringATokensRenewalStopsThePost(t *testing.T) {
	r := newRig(t, map[string]string{"GOOGLE_REFRESH_TOKEN": "refresh-" + mark, "GOOGLE_CLIENT_ID": "app", "GOOGLE_CLIENT_SECRET": "secret-" + mark})
	r.when("/token", saying(http.StatusOK, `{"access_token":"minted-`+mark+`","expires_in":3600}`))
	r.when("/localPosts", func(w http.ResponseWriter) error {
		r.Write(func(tx *db.Tx) error { return r.Settings.SetPaused(tx, db.FolderScope, true) })
		return say(w, http.StatusUnauthorized, `{}`)
	})
	r.agent.Refused("google_business_create_post", args{"accountId": "5", "locationId": "55", "summary": "Call us"}, "paused")
	equal(t, "publishing requests", strings.Count(r.sent(), "/localPosts"), 1)
	r.only("failed")
}

package portal_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"postern/db"
	"postern/internal/test/apptest"
)

func TestNoWriteGetsPastAGuardRail(t *testing.T) {
	for name, tt := range map[string]struct {
		agent func(*rig) *apptest.Agent
		says  string
	}{
		"a draft agent":           {func(r *rig) *apptest.Agent { return r.key("--access", "draft") }, "needs publish access"},
		"a pause":                 {func(r *rig) *apptest.Agent { r.CLI("pause"); return r.agent }, "paused"},
		"a hold":                  {func(r *rig) *apptest.Agent { r.Set("hold", "5m"); return r.agent }, "hold setting"},
		"another workspace":       {func(r *rig) *apptest.Agent { _, agent := r.otherWorkspace(); return agent }, "only the default workspace"},
		"a key to other accounts": {func(r *rig) *apptest.Agent { return r.key("--accounts", r.Practice()) }, "limited to named accounts"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, environment())
			r.connect(r.Workspace(), "")
			agent := tt.agent(r)
			for _, c := range cases {
				if !r.tool(c.tool).Hints.ReadOnly {
					agent.Refused(c.tool, c.args, tt.says)
					r.nothingSent(c.tool)
				}
			}
		})
	}
}

func TestAPauseStopsACallThatIsUnderWay(t *testing.T) {
	r := newRig(t, environment())
	r.when("/900", func(w http.ResponseWriter) error {
		r.Write(func(tx *db.Tx) error { return r.Settings.SetPaused(tx, db.FolderScope, true) })
		return say(w, http.StatusOK, usual)
	})
	r.agent.Refused("instagram_publish_post", reel, "paused")
	equal(t, "published", strings.Contains(r.sent(), "media_publish"), false)
	equal(t, "audit", r.AuditRows()[0].Status, "denied")
}

// These name nothing of an account's, or only what is public.
var open = []string{"facebook_list_pages", "whatsapp_get_media_url", "google_business_list_accounts", "google_business_list_locations", "youtube_search", "google_ads_list_accounts", "ga4_list_accounts"}

func TestAnAccountReachesOnlyWhatIsItsOwn(t *testing.T) {
	r := newRig(t, nil)
	r.connect(r.Workspace(), "")
	workspace, florist := r.otherWorkspace()
	r.connect(workspace, "0")
	for _, c := range cases {
		given := c.args
		for name, id := range map[string]string{"phoneNumberId": "44", "customerId": "77", "propertyId": "88"} {
			if strings.Contains(string(r.tool(c.tool).InputSchema()), name) {
				given = given.With(args{name: id})
			}
		}
		r.agent.Call(c.tool, given)
		r.sent()
		if strings.HasPrefix(c.tool, "x_") || slices.Contains(open, c.tool) {
			continue
		}
		florist.Refused(c.tool, given, "does not belong to the account bakery0")
		for _, request := range r.requests {
			equal(t, c.tool+" only looks", request.Method, http.MethodGet)
		}
		r.sent()
	}
	for name, want := range map[string]string{"google_ads_list_accounts": `{"resourceNames":["customers/770"]}`, "ga4_list_accounts": `{"accounts":[{"name":"accounts/80"}]}`} {
		equal(t, name, florist.Call(name, nil).Text, want)
	}
	florist.Call("facebook_list_pages", nil)
	florist.Call("google_business_list_locations", args{"accountId": "5"})
	florist.Call("whatsapp_get_media_url", args{"mediaId": "45"})
	equal(t, "own lists", r.sent(), "GET "+graph+"/220 fields=id,name,category\nGET "+details+"/locations/550 "+readMask+"\nGET "+graph+"/45 phone_number_id=440")

	florist.Refused("facebook_delete_post", args{"postId": "220_1"}, "does not belong")
	florist.Refused("facebook_get_page", args{"pageId": "220", "fields": "business{owned_pages}"}, "plain names")
	r.reply(http.StatusOK, `{"display_phone_number":"+1"}`)
	florist.Refused("whatsapp_get_media_url", args{"mediaId": "44"}, "does not belong")
}

func TestAnAccountIsChosenByNameOrByTarget(t *testing.T) {
	r := newRig(t, nil)
	first, second := r.connect(r.Workspace(), ""), r.connect(r.Workspace(), "0")
	r.agent.Refused("x_get_me", nil, first["x"], second["x"])
	r.agent.Refused("x_get_me", args{"account": first["facebook"]}, "Give account as one of")
	r.agent.Call("facebook_get_page", args{"pageId": "220"})
	equal(t, "by target", r.header("Authorization"), "Bearer connected-"+mark+"0")
	r.agent.Refused("facebook_get_page", args{"pageId": "220", "account": "bakery"}, "Its pageId is 22.")

	maps.Copy(r.Env, environment())
	r.agent.Call("x_get_me", nil)
	equal(t, "the environment comes first", r.header("Authorization"), "Bearer xuser-"+mark)
	r.agent.Call("x_get_me", args{"account": "@Bakery0"})
	equal(t, "by handle", r.header("Authorization"), "Bearer connected-"+mark+"0")
	limited := r.key("--accounts", first["x"])
	limited.Call("x_get_me", nil)
	equal(t, "a limited key", r.header("Authorization"), "Bearer connected-"+mark)
	limited.Refused("x_get_me", args{"account": second["x"]}, "Give account as one of")
	pong := limited.Call("ping", nil)
	equal(t, "what it is shown", pong.Get("accounts.#.id_on_network").Raw+pong.Get("credentials.x").Raw, `["33"]false`)
}

func TestOnlyADeadTokenMarksAnAccount(t *testing.T) {
	r := newRig(t, nil)
	r.connect(r.Workspace(), "")
	page := args{"pageId": "22"}
	r.reply(http.StatusForbidden, `{"error":{"message":"No permission","code":10}}`)
	r.agent.Refused("facebook_get_page", page, "No permission")
	r.behave()
	r.agent.Call("facebook_get_page", page)
	r.reply(http.StatusBadRequest, `{"error":{"message":"Expired","code":190}}`)
	r.agent.Refused("facebook_get_page", page, "must be connected again")
}

func TestVariablesFallBack(t *testing.T) {
	r := newRig(t, nil)
	r.agent.Refused("instagram_get_media", args{"mediaId": "1"}, "INSTAGRAM_ACCESS_TOKEN or FACEBOOK_ACCESS_TOKEN", "postern accounts add instagram")
	r.agent.Refused("ga4_list_accounts", nil, "GOOGLE_REFRESH_TOKEN (with GOOGLE_CLIENT_ID and GOOGLE_CLIENT_SECRET)", "accounts add ga4")
	maps.Copy(r.Env, map[string]string{"FACEBOOK_ACCESS_TOKEN": " page-token\n", "X_BEARER_TOKEN": "app-token", "YOUTUBE_API_KEY": "api-key", "GRAPH_API_VERSION": "v26.0"})
	r.agent.Refused("x_get_me", nil, "set X_USER_ACCESS_TOKEN")
	r.agent.Refused("x_post_tweet", args{"text": "Hi"}, "set X_USER_ACCESS_TOKEN")
	r.agent.Refused("youtube_get_channel", args{"mine": true}, "set GOOGLE_ACCESS_TOKEN")
	r.agent.Refused("whatsapp_get_business_profile", nil, "phoneNumberId is missing", "WHATSAPP_PHONE_NUMBER_ID")
	r.nothingSent("a call with no credential")
	equal(t, "ping", r.agent.Call("ping", nil).Get("[greeting,credentials.facebook,credentials.instagram,credentials.youtubeApiKey,credentials.google]").Raw, `["Hello, World!",true,false,true,false]`)

	r.agent.Call("whatsapp_get_media_url", args{"mediaId": "1"})
	equal(t, "WhatsApp", r.header("Authorization")+" "+r.sent(), "Bearer page-token GET graph.facebook.com/v26.0/1")
	r.agent.Call("x_get_tweet", args{"tweetId": "1"})
	equal(t, "X", r.header("Authorization"), "Bearer app-token")
	r.agent.Call("youtube_get_video", args{"videoId": "1"})
	equal(t, "YouTube", r.header("Authorization")+r.header("X-Goog-Api-Key"), "api-key")

	r.Env["GOOGLE_ACCESS_TOKEN"] = "ads-only"
	r.agent.Call("google_ads_list_accounts", nil)
	equal(t, "unset Ads headers", len(r.requests[len(r.requests)-1].Header), len([]string{"Authorization", "User-Agent"}))
	maps.Copy(r.Env, map[string]string{"GOOGLE_ADS_DEVELOPER_TOKEN": "developer", "GOOGLE_ADS_LOGIN_CUSTOMER_ID": "1-2", "GOOGLE_ADS_API_VERSION": "v26"})
	r.sent()
	r.agent.Call("google_ads_list_accounts", nil)
	equal(t, "Ads", r.header("Developer-Token")+r.header("Login-Customer-Id")+r.sent(), "developer12GET googleads.googleapis.com/v26/customers:listAccessibleCustomers")

	r.answer = func(w http.ResponseWriter, request *http.Request) error {
		if request.Header.Get("Authorization") != "" {
			return say(w, http.StatusForbidden, `{"error":{"errors":[{"reason":"insufficientPermissions"}]}}`)
		}
		return say(w, http.StatusOK, usual)
	}
	r.agent.Call("youtube_get_video", args{"videoId": "1"})
	equal(t, "a login is tried before the key", len(r.requests), 2)
	r.agent.Refused("ga4_list_accounts", nil, "check GOOGLE_ACCESS_TOKEN")
}

func TestGoogleTokensAreMintedAndKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, map[string]string{"GOOGLE_REFRESH_TOKEN": "refresh", "GOOGLE_CLIENT_ID": "client"})
		r.Set("ga4_client_id", "another app")
		r.agent.Refused("ga4_list_accounts", nil, "GOOGLE_CLIENT_SECRET is not")
		r.Env["GOOGLE_CLIENT_SECRET"] = "secret"
		minted := 0
		r.when("/token", func(w http.ResponseWriter) error {
			minted++
			return say(w, http.StatusOK, fmt.Sprintf(`{"access_token":"minted-%d","expires_in":3600}`, minted))
		})
		r.agent.Call("ga4_list_accounts", nil)
		equal(t, "first call", r.sent(), "POST oauth2.googleapis.com/token client_id=client&client_secret=secret&grant_type=refresh_token&refresh_token=refresh\nGET "+admin+"/accounts")
		for _, step := range []struct {
			after time.Duration
			token string
		}{{58 * time.Minute, "minted-1"}, {90 * time.Second, "minted-2"}} {
			time.Sleep(step.after)
			r.agent.Call("google_business_list_accounts", nil)
			equal(t, "token", r.header("Authorization"), "Bearer "+step.token)
		}
		r.when("/accounts", saying(http.StatusUnauthorized, `{"error":{"message":"minted-2 and minted-3 are bad"}}`))
		r.agent.Refused("ga4_list_accounts", nil, "[REDACTED] and [REDACTED] are bad", "check GOOGLE_REFRESH_TOKEN")
		equal(t, "a rejected token is renewed once", minted, 3)
	})
}

package portal_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"postern/internal/test/apptest"
)

func TestEachEndpointServesItsTools(t *testing.T) {
	r := newRig(t, nil)
	for path, count := range map[string]int64{
		"/mcp": 58, "/mcp/": 58, "/mcp/instagram": 7, "/mcp/facebook": 9, "/mcp/x/": 7, "/mcp/whatsapp": 8, "/mcp/google": 27,
		"/mcp/google-business": 6, "/mcp/youtube": 7, "/mcp/google-ads": 7, "/mcp/google-analytics": 7,
	} {
		r.agent.Path = path
		equal(t, path, r.agent.RPC("tools/list", args{}).Get("result.tools.#").Int(), count+1)
		hello := r.agent.RPC("initialize", args{"protocolVersion": "2025-06-18", "capabilities": args{}, "clientInfo": args{"name": "test", "version": "1"}})
		equal(t, path+" names itself", r.agent.Call("ping", nil).Get("server").Str, hello.Get("result.serverInfo.name").Str)
		equal(t, path+" with no key", r.Request(http.MethodPost, path, strings.NewReader("{}")).Code, http.StatusUnauthorized)
		equal(t, path+" by GET", r.Request(http.MethodGet, path, nil, "Authorization", "Bearer "+r.agent.Key).Code, http.StatusMethodNotAllowed)
	}
	reader := r.key("--access", "read")
	equal(t, "a reader's tools", reader.RPC("tools/list", args{}).Get("result.tools.#(annotations.readOnlyHint==false)#|#").Int(), 0)
	for range 110 {
		reader.Call("ping", nil)
	}
	unknown := r.Request(http.MethodGet, "/mcp/nothing", nil)
	equal(t, "an unknown path", unknown.Code, http.StatusNotFound)
	equal(t, "what it offers", gjson.Get(unknown.Body.String(), "[error,available.#,available.10]").Raw, `["Unknown MCP endpoint",11,"/mcp/tenant"]`)
}

func TestTheCommandLineReachesThePortal(t *testing.T) {
	r := newRig(t, map[string]string{"X_BEARER_TOKEN": "from-environment"})
	file := filepath.Join(t.TempDir(), ".dev.vars")
	write := func(content string) {
		if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("\ufeffX_USER_ACCESS_TOKEN=\"from-file\"\r\n# a comment\r\nX_BEARER_TOKEN=from-file\r\n")
	r.CLI("tools", "call", "x_get_me", "--env-file", file)
	equal(t, "the file's", r.header("Authorization"), "Bearer from-file")
	r.CLI("--env-file", file, "tools", "call", "x_get_tweet", `{"tweetId":"1"}`)
	equal(t, "the environment's", r.header("Authorization"), "Bearer from-environment")
	for _, broken := range []string{"A=\"" + mark, "A=1\n" + mark, mark + "!\nA=1\n", "\xff\xfeA\x00=\x00" + mark} {
		write(broken)
		output := r.Try("", "tools", "list", "--env-file", file)
		r.Contains(output.Err, "cannot be parsed")
		equal(t, "it quotes the file", strings.Contains(output.Err, mark), false)
	}

	equal(t, "one set", r.CLI("tools", "list", "--tools", "google_ads").Get("#").Int(), 8)
	r.Contains(r.Try("", "stdio", "--tools", "youtub").Err, `Did you mean "youtube"?`)
	list := apptest.Message("tools/list", args{}) + "\n"
	usually := gjson.Get(r.Try(list, "stdio").Out, "result.tools.#").Int()
	equal(t, "overlapping sets", gjson.Get(r.Try(list, "stdio", "--tools", "scheduler,youtube,google,x").Out, "result.tools.#").Int(), usually+27+7+1)
}

func TestAccountsThatTakeNoPostsCanBeConnected(t *testing.T) {
	r := newRig(t, nil)
	r.when("/44", saying(http.StatusOK, `{"display_phone_number":"+1 650-555-0123","verified_name":"Bakery"}`))
	r.when("/accountSummaries", saying(http.StatusOK, `{"accountSummaries":[{"account":"accounts/8","displayName":"Bakery","propertySummaries":[{"property":"properties/88","displayName":"Shop"}]}]}`))
	r.when(":listAccessibleCustomers", saying(http.StatusOK, `{"resourceNames":["customers/1","customers/7"]}`))
	r.when("/1/googleAds:search", saying(http.StatusForbidden, `{"error":{"message":"The customer is closed"}}`))
	r.when("/7/googleAds:search", saying(http.StatusOK, `{"results":[{"customerClient":{"id":"77","descriptiveName":"Bakery"}}]}`))
	for _, add := range [][]string{{"whatsapp", "--handle", "44"}, {"ga4"}, {"google-ads"}} {
		r.CLI(append([]string{"accounts", "add", "--token", "a-token"}, add...)...)
	}
	accounts := r.agent.Call("ping", nil).Get("accounts")
	equal(t, "accounts", accounts.Get("#.id_on_network").Raw, `["44","88","77"]`)
	r.agent.Call("ga4_list_properties", args{"accountId": "8"})
	r.agent.Call("google_ads_list_campaigns", nil)
	equal(t, "the manager", r.header("Login-Customer-Id"), "7")
	for _, account := range accounts.Array() {
		equal(t, "posting", r.Try("", "post", "Hello", "--to", account.Get("account").Str).Status, 1)
		r.scheduler().Refused("post_now", args{"social_account_id": account.Get("account").Str, "platform": "practice", "post_type": "text", "description": "Hello"}, "takes no posts")
	}
}

//go:build outside

package systemtest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"postern/internal/test/apptest"
)

func TestAClientGeneratedFromTheOpenAPIDocumentSchedulesAPost(t *testing.T) {
	install, out := apptest.NewInstall(t), t.TempDir()
	if err := os.WriteFile(filepath.Join(out, "package.json"), []byte(`{"type":"module"}`), 0o600); err != nil {
		t.Fatal(err)
	}
	printed, err := apptest.Node(t, "testdata/generated-client.mjs", "URL="+install.Serve().URL, "KEY="+install.CLI("keys", "create", "script").Get("key").Str, "OUT="+out).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, printed)
	}
	wantText(t, string(printed), `"status":"scheduled"`, `"description":"Generated"`)
}

func TestTheOfficialClientReachesEveryPortalEndpoint(t *testing.T) {
	install := apptest.NewInstall(t)
	base, key := install.Serve().URL, install.CLI("keys", "create", "agent").Get("key").Str
	for path, count := range map[string]int{
		"": 58, "/instagram": 7, "/facebook": 9, "/x": 7, "/whatsapp": 8, "/google": 27,
		"/google-business": 6, "/youtube": 7, "/google-ads": 7, "/google-analytics": 7,
	} {
		for era, modern := range eras {
			t.Run("mcp"+path+" "+era, func(t *testing.T) {
				client := connect(t, install, connection{Modern: modern, URL: base + "/mcp" + path, Key: key})
				if listed := len(client.tools()); listed != count+1 {
					t.Errorf("%d tools are listed, want %d and ping", listed, count)
				}
				wantText(t, client.text("ping", args{"name": "Bakery"}), "Hello, Bakery!")
			})
		}
	}
}

func TestTheOfficialClientCallsATenantsTool(t *testing.T) {
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `[{"name":"Rye","price":4.5,"cost":1.1}]`)
	}))
	defer api.Close()
	install, file := apptest.NewInstall(t, "POSTERN_PRIVATE_HOSTS=127.0.0.1"), filepath.Join(t.TempDir(), "bakery.json")
	manifest := `{"tenantId":"bakery","label":"Bakery","baseUrl":"` + api.URL + `","tools":[{"name":"prices","description":"Today's prices.",
		"path":"/bread","scope":"business","fields":[{"path":"[].name","label":"Bread"},{"path":"[].price","label":"Price"}]}]}`
	if err := os.WriteFile(file, []byte(manifest), 0o600); err != nil {
		t.Fatal(err)
	}
	const token = "the-bakerys-own-token"
	install.CLI("manifests", "put", file, "--token", token)
	address := install.Serve().URL + "/mcp/tenant"
	for era, modern := range eras {
		client := connect(t, install, connection{Modern: modern, URL: address, Key: token})
		if listed, got := client.tools(), client.text("prices", args{}); len(listed) != 1 || got != "Bread: Rye · Price: 4.5" {
			t.Errorf("%s: listed %v and got %q", era, listed, got)
		}
	}
}

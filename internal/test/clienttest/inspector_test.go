//go:build outside

package clienttest

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"postern/internal/test/apptest"
	"postern/server/httpapi"
)

const (
	tenantToken = "a-token-for-the-bakery-that-is-long-enough"
	manifest    = `{"tenantId": "bakery", "label": "Bakery", "baseUrl": "https://bakery.example", "tools": [{
		"name": "my_orders", "description": "Lists open orders.", "path": "/orders", "scope": "customer", "identityParam": "phone",
		"params": [{"name": "phone", "in": "query", "required": true}], "fields": [{"path": "orders[].item", "label": "Item"}]}]}`
)

func inspect(t *testing.T, env []string, args ...string) {
	t.Helper()
	command := program(t, "mcp-inspector", append(append([]string{"--cli"}, args...), "--method", "tools/list", "--strict")...)
	command.Env = append(command.Env, env...)
	if out := run(t, command); !strings.Contains(out, `"inputSchema"`) || strings.Contains(strings.ToLower(out[strings.LastIndex(out, "}"):]), "warning") {
		t.Errorf("no tools, or a warning:\n%s", out[max(0, len(out)-3000):])
	}
}

func TestTheInspectorIsContentWithEveryEndpoint(t *testing.T) {
	install := apptest.NewInstall(t, "POSTERN_RATE_LIMITS=off")
	address := install.Serve().URL
	key := install.CLI("keys", "create", "inspector").Get("key").Str
	file := filepath.Join(t.TempDir(), "bakery.json")
	must(t, os.WriteFile(file, []byte(manifest), 0o600))
	install.CLI("manifests", "put", file, "--token", tenantToken)

	check := func(path, transport, era string) {
		credential := key
		if path == "/mcp/tenant" {
			credential = tenantToken
		}
		t.Run(path+" "+era, func(t *testing.T) {
			t.Parallel()
			inspect(t, nil, address+path, "--transport", transport, "--protocol-era", era, "--header", "Authorization: Bearer "+credential)
		})
	}
	check(httpapi.SSEPath, "sse", "legacy")
	for _, path := range []string{httpapi.MCPPath, "/mcp", "/mcp/tenant"} {
		check(path, "http", "legacy")
	}
	for _, path := range append(endpointsBelowMCP(t, address), httpapi.MCPPath) {
		check(path, "http", "modern")
	}
}

// endpointsBelowMCP asks the server, which lists them for a path that it lacks.
func endpointsBelowMCP(t *testing.T, address string) (paths []string) {
	t.Helper()
	response, err := http.Get(address + "/mcp/none")
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	for _, path := range gjson.GetBytes(body, "available").Array() {
		paths = append(paths, path.Str)
	}
	if len(paths) == 0 {
		t.Fatalf("no endpoints in %s", body)
	}
	return paths
}

func TestTheInspectorStartsTheEntryThatSetupWrote(t *testing.T) {
	install := apptest.NewInstall(t, "HOME="+t.TempDir(), "CLAUDE_CONFIG_DIR=")
	path := install.CLI("setup", "claude-code").Get("path").Str
	// The test binary is postern only with the first of these. The folder must come from the entry.
	inspect(t, nil, "--config", path, "--server", "postern", "-e", install.Env[0])
	if install.CLI("audit", "sessions").Get(`#(transport=="stdio").api_key_id`).Str == "" {
		t.Error("no session was opened in the folder with the entry's key")
	}
}

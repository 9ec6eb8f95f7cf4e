package server_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"postern/internal/test/apptest"
	"postern/server"
)

type args = apptest.Args

var listConnections = apptest.Message("tools/call", args{"name": "list_connections"})

func inBubble(t *testing.T, test func(*testing.T, *apptest.App)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(t, apptest.New(t, apptest.Options{})) })
}

func wantStatus(t *testing.T, what string, w *httptest.ResponseRecorder, status int) {
	t.Helper()
	if w.Code != status {
		t.Errorf("%s: status %d, want %d: %s", what, w.Code, status, w.Body)
	}
}

func TestHostAndOriginAreChecked(t *testing.T) {
	inBubble(t, func(t *testing.T, app *apptest.App) {
		app.CLI("settings", "set", "public_url", "https://Post.example/")
		for _, tt := range []struct {
			host, origin string
			status       int
		}{
			{"localhost:8484", "", 200}, {"[::1]:8484", "", 200}, {"192.168.1.5:8484", "http://192.168.1.5:8484", 200},
			{"post.example", "https://post.example", 200}, {"127.0.0.1:8484", "https://post.example", 200}, {"127.0.0.1:8484", "http://localhost:8484", 200},
			{"other.example", "", 403}, {"localhost.other.example", "", 403}, {"post.example", "https://other.example", 403},
			{"127.0.0.1:8484", "http://127.0.0.1:9999", 403}, {"127.0.0.1:8484", "null", 403},
		} {
			wantStatus(t, tt.host+" from "+tt.origin, app.Request(http.MethodGet, "http://"+tt.host+"/healthz", nil, "Origin", tt.origin), tt.status)
		}
	})
}

func TestAKeyIsCheckedOnEveryCall(t *testing.T) {
	inBubble(t, func(t *testing.T, app *apptest.App) {
		lasting, brief, revoked := app.Agent(), app.Agent("--expires", "1h"), app.Agent()
		for _, agent := range []*apptest.Agent{lasting, brief, revoked} {
			wantStatus(t, "a live key", agent.Post(listConnections), 200)
		}
		if used := app.CLI("keys", "list").Get("0.last_used_at").Str; used != apptest.In(0) {
			t.Errorf("last use = %q", used)
		}
		app.CLI("keys", "revoke", revoked.ID)
		time.Sleep(time.Hour)
		for _, agent := range []*apptest.Agent{brief, revoked, {App: app, Path: server.MCPPath}, {App: app, Path: server.MCPPath, Key: lasting.Key + "0"}} {
			w := agent.Post(listConnections)
			wantStatus(t, "a dead key", w, 401)
			app.Contains(w.Header().Get("WWW-Authenticate"), "Bearer")
		}
		app.CLI("workspaces", "set", "default", "--plan", "starter")
		wantStatus(t, "a plan without agents", lasting.Post(listConnections), 401)
	})
}

func TestOnlyLiveKeysCountTowardTheTen(t *testing.T) {
	inBubble(t, func(_ *testing.T, app *apptest.App) {
		for range 10 {
			app.Agent("--expires", "1h")
		}
		app.Contains(app.Try("", "keys", "create", "eleventh").Err, "10 live keys")
		time.Sleep(time.Hour)
		app.Agent()
	})
}

func TestTheRouteLimitCountsPerKeyAndStrangersCannotSpendIt(t *testing.T) {
	inBubble(t, func(t *testing.T, app *apptest.App) {
		busy, other, stranger := app.Agent(), app.Agent(), &apptest.Agent{App: app, Path: server.MCPPath}
		for i := range 100 {
			wantStatus(t, "within the limit", busy.Post(listConnections), 200)
			wantStatus(t, "a stranger", stranger.Post(listConnections, "X-Forwarded-For", "203.0.113."+string(rune('0'+i%10))), 401)
			time.Sleep(100 * time.Millisecond)
		}
		w := busy.Post(listConnections)
		wantStatus(t, "past the limit", w, 429)
		if wait := w.Header().Get("Retry-After"); wait != "50" {
			t.Errorf("Retry-After = %q", wait)
		}
		before := len(app.AuditRows())
		for range 5 {
			wantStatus(t, "a stranger past the limit", stranger.Post(listConnections), 429)
		}
		if added := len(app.AuditRows()) - before; added != 1 {
			t.Errorf("a stranger past the limit added %d audit rows", added)
		}
		wantStatus(t, "another key", other.Post(listConnections), 200)
		time.Sleep(50 * time.Second)
		wantStatus(t, "after the wait", busy.Post(listConnections), 200)
		app.CLI("settings", "set", "rate_limits", "off")
		wantStatus(t, "with limits off", busy.Post(listConnections), 200)
	})
}

func TestEveryCallIsAuditedHoweverItFails(t *testing.T) {
	inBubble(t, func(t *testing.T, app *apptest.App) {
		agent := app.Agent()
		modern := args{"name": "get_post", "_meta": args{"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": args{}}}
		for name, tt := range map[string]struct {
			body    string
			headers []string
			status  int
			row     string
		}{
			"a good call":      {listConnections, nil, 200, "list_connections ok"},
			"bad arguments":    {apptest.Message("tools/call", args{"name": "get_post", "arguments": []int{1}}), nil, 200, "get_post error"},
			"an unknown tool":  {apptest.Message("tools/call", args{"name": "nope"}), nil, 200, "nope error"},
			"no JSON":          {`{"method":`, nil, 400, " error"},
			"a batch":          {"[" + listConnections + "]", nil, 400, " error"},
			"a wrong header":   {apptest.Message("tools/call", modern), []string{"MCP-Protocol-Version", "2026-07-28", "Mcp-Method", "tools/call", "Mcp-Name", "other"}, 400, "get_post error"},
			"a wrong type":     {listConnections, []string{"Content-Type", "text/plain"}, 400, "list_connections error"},
			"a foreign origin": {listConnections, []string{"Origin", "https://other.example"}, 403, "list_connections denied"},
			"no key":           {listConnections, []string{"Authorization", ""}, 401, "list_connections denied"},
			"a dead session":   {listConnections, []string{"Mcp-Session-Id", "gone"}, 404, "list_connections error"},
			"deep nesting":     {`{"method":"tools/call","params":{"name":"get_post","arguments":` + strings.Repeat("[", 100_000), nil, 400, "get_post error"},
			"over 4 MiB":       {`{"method":"tools/call","params":{"name":"post_now","arguments":"` + strings.Repeat("a", 4<<20), nil, 413, "post_now error"},
		} {
			before := len(app.AuditRows())
			w := agent.Post(tt.body, tt.headers...)
			wantStatus(t, name, w, tt.status)
			rows := app.AuditRows()
			if len(rows) != before+1 || rows[0].Tool+" "+rows[0].Status != tt.row || rows[0].RequestID != w.Header().Get("X-Request-Id") {
				t.Errorf("%s: %d new rows, the last %+v; want one with %q", name, len(rows)-before, rows[0], tt.row)
			}
			app.Contains(app.Log(), rows[0].RequestID)
		}
	})
}

func TestTheAuditLogHoldsNoSecretOrAddress(t *testing.T) {
	inBubble(t, func(t *testing.T, app *apptest.App) {
		agent := app.Agent()
		agent.Try("post_now", args{"description": "my key is " + agent.Key, "options": args{"Access-Token": "MARKED"}})
		agent.Try("attach_media_from_url", args{"url": "https://user:MARKED@files.example/a.jpg?sig=MARKED"})
		all := app.CLI("audit", "list").Raw + app.CLI("audit", "sessions").Raw + app.Log()
		app.Contains(all, "my key is [REDACTED]", "files.example/a.jpg")
		for _, private := range []string{agent.Key, "MARKED", "192.0.2.1"} {
			if strings.Contains(all, private) {
				t.Errorf("%s was recorded: %s", private, all)
			}
		}
	})
}

func TestASessionBelongsToItsKeyAndOutlivesTheProcessesMemory(t *testing.T) {
	inBubble(t, func(t *testing.T, app *apptest.App) {
		owner, other := app.Agent(), app.Agent()
		id := owner.Post(apptest.Message("initialize", args{
			"protocolVersion": "2025-11-25", "capabilities": args{}, "clientInfo": args{"name": "<b>Desk\x07top</b>", "version": strings.Repeat("9", 60)},
		})).Header().Get("Mcp-Session-Id")
		session := app.CLI("audit", "sessions").Get("0")
		if got := session.Get("[id,client_name,client_version]").Raw; got != `["`+id+`","bDesktop/b","`+strings.Repeat("9", 50)+`"]` {
			t.Errorf("session = %s", got)
		}
		end := func(agent *apptest.Agent) *httptest.ResponseRecorder {
			return app.Request(http.MethodDelete, server.MCPPath, nil, "Authorization", "Bearer "+agent.Key, "Mcp-Session-Id", id)
		}
		wantStatus(t, "another key's call", other.Post(listConnections, "Mcp-Session-Id", id), 404)
		wantStatus(t, "another key's DELETE", end(other), 404)
		time.Sleep(2 * time.Hour)
		wantStatus(t, "after hours idle", owner.Post(listConnections, "Mcp-Session-Id", id), 200)
		if got := app.AuditRows()[0].SessionID; got != id {
			t.Errorf("the call's session = %q, want %q", got, id)
		}
		wantStatus(t, "its own DELETE", end(owner), 200)
		wantStatus(t, "after DELETE", owner.Post(listConnections, "Mcp-Session-Id", id), 404)

		for range 3 {
			owner.Modern("tools/call", args{"name": "list_connections"}, nil)
		}
		if got := app.CLI("audit", "sessions").Get(`#(client_name="modern client")#|#`).Int(); got != 1 {
			t.Errorf("three modern calls made %d sessions", got)
		}
	})
}

func TestOldAuditRowsAndSessionsAreSwept(t *testing.T) {
	inBubble(t, func(t *testing.T, app *apptest.App) {
		app.Set("rate_limits", "off")
		agent := app.Agent()
		for range 600 {
			agent.Post(listConnections)
		}
		time.Sleep(2 * 24 * time.Hour)
		agent.Post(listConnections)
		time.Sleep(89 * 24 * time.Hour)
		app.Start()
		time.Sleep(time.Second)
		if rows, sessions := len(app.AuditRows()), len(app.CLI("audit", "sessions").Array()); rows != 1 || sessions != 1 {
			t.Errorf("%d rows and %d sessions are left, want the one of each that is under 90 days old", rows, sessions)
		}
	})
}

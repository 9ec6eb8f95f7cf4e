package server_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"

	"postern/db"
	"postern/internal/test/apptest"
)

// A charset in Content-Type leaves a request to mcp-go, so each can be answered both ways.
func TestTheUsualRequestIsAnsweredAsMCPGoWould(t *testing.T) {
	inBubble(t, func(t *testing.T, app *apptest.App) {
		app.Set("rate_limits", "off")
		agents, random := []*apptest.Agent{app.Agent(), app.Agent("--access", "read")}, rand.New(rand.NewPCG(1, 2))
		// The first choice is the usual one.
		mostly := func(choices ...string) string {
			if random.IntN(5) > 0 {
				return choices[0]
			}
			return choices[random.IntN(len(choices))]
		}
		const modern, capabilities = `"io.modelcontextprotocol/protocolVersion":"2026-07-28"`, `"io.modelcontextprotocol/clientCapabilities":{}`
		ended := openSession(agents[0], 0)
		app.Request(http.MethodDelete, agents[0].Path, nil, "Authorization", "Bearer "+agents[0].Key, "Mcp-Session-Id", ended)
		// Each agent sends its own session, the other's, an ended one, an unknown one and none.
		sessions := []string{openSession(agents[0], 0), openSession(agents[1], 0), ended, "gone"}
		for range 1500 {
			method := []string{"tools/call", "tools/call", "tools/list"}[random.IntN(3)]
			name := mostly("list_connections", "get_post", "retry_posts", "nope")
			meta, headers := mostly(``, `,"_meta":{"progressToken":1}`, `,"_meta":null`, `,"_meta":{`+modern+`}`), []string{"MCP-Protocol-Version", mostly("2025-11-25", "", "1999-01-01")}
			if random.IntN(2) == 0 {
				meta = mostly(`,"_meta":{`+modern+`,`+capabilities+`}`, `,"_meta":{`+modern+`}`, `,"_meta":{`+capabilities+`}`, ``)
				headers = []string{"MCP-Protocol-Version", mostly("2026-07-28", "2025-11-25", "2099-01-01"), "Mcp-Method", mostly(method, "ping", ""), "Mcp-Name", mostly(name, "other", "")}
			}
			body := fmt.Sprintf(`{"jsonrpc":%s,"id":%s,"method":%q,"params":{"name":%q%s%s}%s}`,
				mostly(`"2.0"`, `"1.0"`), mostly(`7`, `"a\"<b>"`, `-3`, `1.5`, `9007199254740993`, `true`), method, name,
				mostly(``, `,"arguments":{"post_id":"é\u2028<\n"}`, `,"arguments":null`, `,"arguments":"x"`, `,"name":"get_post"`, `,"Name":"x"`, `,"cursor":"x"`),
				meta, mostly(``, `,"id":8`, `,"result":{}`))
			headers = append(headers, "Mcp-Session-Id", []string{"", mostly(sessions...)}[random.IntN(2)])

			agent := agents[random.IntN(2)]
			var answers [2]any
			var statuses, rows [2]int
			var sessionsOf [2]string
			for i, contentType := range bothWays {
				before := strings.Count(app.Log(), "\n")
				w := agent.Post(body, append(headers, "Content-Type", contentType)...)
				if statuses[i], rows[i] = w.Code, strings.Count(app.Log(), "\n")-before; json.Unmarshal(w.Body.Bytes(), &answers[i]) != nil {
					answers[i] = w.Body.String()
				}
				sessionsOf[i] = w.Header().Get("Mcp-Session-Id")
				if latest, _ := app.Store.Audit(db.AuditFilter{Limit: 1}); rows[i] > 0 {
					sessionsOf[i] += " audited in " + latest[0].SessionID
				}
			}
			if sessionsOf[0] != sessionsOf[1] {
				t.Fatalf("%s with %q: sessions %q", body, headers, sessionsOf)
			}
			if statuses[0] != statuses[1] || rows[0] != rows[1] || !reflect.DeepEqual(answers[0], answers[1]) {
				t.Fatalf("%s with %q: statuses %v, audited %v:\n%.300v\n%.300v", body, headers, statuses, rows, fmt.Sprint(answers[0]), fmt.Sprint(answers[1]))
			}
		}
	})
}

var bothWays = []string{"application/json", "application/json; charset=utf-8"}

func openSession(agent *apptest.Agent, padding int) string {
	client := args{"name": "Desk", "version": "1", "description": strings.Repeat("a", padding)}
	greeting := apptest.Message("initialize", args{"protocolVersion": "2025-11-25", "capabilities": args{"sampling": args{}}, "clientInfo": client})
	return agent.Post(greeting).Header().Get("Mcp-Session-Id")
}

// inMemory asks for a draft, since only a session in memory is known to sample.
func inMemory(agent *apptest.Agent, session string) bool {
	draft := apptest.Message("tools/call", args{"name": "generate_post_draft", "arguments": args{"platform": "bluesky", "topic": "Oat bread"}})
	return strings.Contains(agent.Post(draft, "Mcp-Session-Id", session).Body.String(), "sampling/createMessage")
}

func TestABusySessionStaysInMemoryWhicheverWayItIsAnswered(t *testing.T) {
	for _, contentType := range bothWays {
		for _, request := range []string{listConnections, apptest.Message("tools/list", args{})} {
			inBubble(t, func(t *testing.T, app *apptest.App) {
				agent := app.Agent()
				busy, idle := openSession(agent, 0), openSession(agent, 0)
				use := func() {
					wantStatus(t, request, agent.Post(request, "Mcp-Session-Id", busy, "Content-Type", contentType), 200)
				}
				for range 6 {
					time.Sleep(50 * time.Second)
					use()
					time.Sleep(29*time.Minute + 50*time.Second)
					use()
				}
				if !inMemory(agent, busy) || inMemory(agent, idle) {
					t.Errorf("%s, as %s: after three hours, want only the busy session in memory", request, contentType)
				}
				for range 5 {
					use()
					openSession(agent, 7<<19)
				}
				if !inMemory(agent, busy) {
					t.Errorf("%s, as %s: newer sessions displaced the busy one", request, contentType)
				}
			})
		}
	}
}

package server_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"postern/internal/test/apptest"
	"postern/server"
)

// pipes is a listener with no socket, so that the fake clock can run.
type pipes struct {
	net.Listener
	t      *testing.T
	dialed chan net.Conn
}

func servePipes(t *testing.T, app *apptest.App) *pipes {
	p := &pipes{t: t, dialed: make(chan net.Conn)}
	var serving sync.WaitGroup
	serving.Go(func() { _ = app.Server.Serve(t.Context(), p) })
	t.Cleanup(serving.Wait)
	return p
}

func (p *pipes) Accept() (net.Conn, error) {
	if conn, open := <-p.dialed; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p *pipes) Close() error { close(p.dialed); return nil }

// send opens a connection and writes text to it.
func (p *pipes) send(text string) net.Conn {
	ours, theirs := net.Pipe()
	p.t.Cleanup(func() { ours.Close() })
	p.dialed <- theirs
	if text != "" {
		go func() { _, _ = io.WriteString(ours, text) }()
	}
	return ours
}

func request(agent *apptest.Agent, body string, length int) string {
	return fmt.Sprintf("POST %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s", server.MCPPath, agent.Key, length, body)
}

func TestASlowClientIsDropped(t *testing.T) {
	inBubble(t, func(t *testing.T, app *apptest.App) {
		listener, agent := servePipes(t, app), app.Agent()
		whole := request(agent, listConnections, len(listConnections))
		for name, tt := range map[string]struct {
			sent  string
			limit time.Duration
		}{
			"silent":           {"", 10 * time.Second},
			"slow with a head": {"GET / HTTP/1.1\r\n", 10 * time.Second},
			"slow with a body": {request(agent, "{", 2), time.Minute},
			"idle":             {whole, 2 * time.Minute},
		} {
			start := time.Now()
			_, _ = io.Copy(io.Discard, listener.send(tt.sent))
			if held := time.Since(start).Truncate(time.Second); held != tt.limit {
				t.Errorf("%s: held for %v, want %v", name, held, tt.limit)
			}
		}
		for deaf, answered := range map[time.Duration]bool{59 * time.Second: true, 61 * time.Second: false} {
			conn := listener.send(whole)
			time.Sleep(deaf)
			if _, err := conn.Read(make([]byte, 1)); (err == nil) != answered {
				t.Errorf("reading after %v: %v", deaf, err)
			}
		}
	})
}

func TestWaitingConnectionsMakeWayAndBusyOnesAreCapped(t *testing.T) {
	inBubble(t, func(t *testing.T, app *apptest.App) {
		app.Set("rate_limits", "off")
		listener, unfinished := servePipes(t, app), request(app.Agent(), "{", 2)
		status := func() string {
			synctest.Wait()
			line, _ := bufio.NewReader(listener.send("GET /api/none HTTP/1.1\r\nHost: localhost\r\n\r\n")).ReadString('\n')
			synctest.Wait()
			return line
		}
		silent, start := listener.send(""), time.Now()
		for range 1999 {
			listener.send(unfinished)
		}
		app.Contains(status(), "404")
		if _, err := silent.Read(make([]byte, 1)); err == nil || time.Since(start) > 0 {
			t.Error("the silent connection did not make way")
		}
		listener.send(unfinished)
		app.Contains(status(), "503")
	})
}

func TestTheOldestSessionLeavesMemoryAndStillWorks(t *testing.T) {
	inBubble(t, func(t *testing.T, app *apptest.App) {
		agent := app.Agent()
		// Only a session in memory is known to sample.
		draft := func(session string) string {
			return agent.Post(apptest.Message("tools/call", args{"name": "generate_post_draft", "arguments": args{"platform": "bluesky", "topic": "Oat bread"}}), "Mcp-Session-Id", session).Body.String()
		}
		first := openSession(agent, 0)
		app.Contains(draft(first), "sampling/createMessage")
		for range 5 {
			openSession(agent, 7<<19)
		}
		if answer := draft(first); strings.Contains(answer, "sampling/createMessage") || !strings.Contains(answer, "Oat bread") {
			t.Errorf("the displaced session got: %s", answer)
		}
	})
}

// Subscriptions need no cap only while there is nothing to subscribe to.
func TestASubscriptionHoldsNoConnection(t *testing.T) {
	inBubble(t, func(_ *testing.T, app *apptest.App) {
		everything := args{"toolsListChanged": true, "promptsListChanged": true, "resourcesListChanged": true, "resourceSubscriptions": []string{"postern://any"}}
		meta := args{"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": args{}}
		listen := apptest.Message("subscriptions/listen", args{"notifications": everything, "_meta": meta})
		app.Contains(app.Agent().Post(listen, "MCP-Protocol-Version", "2026-07-28", "Mcp-Method", "subscriptions/listen").Body.String(), `"resultType":"complete"`)
	})
}

func TestACrowdOfStrangersTakesNoKeysAllowance(t *testing.T) {
	inBubble(t, func(t *testing.T, app *apptest.App) {
		agent := app.Agent()
		// More addresses than a limiter has entries, by more than one allowance.
		var crowd sync.WaitGroup
		for network := range 101 {
			crowd.Go(func() {
				for host := range 200 {
					r := httptest.NewRequest(http.MethodPost, apptest.Address+server.MCPPath, nil)
					r.RemoteAddr = fmt.Sprintf("10.0.%d.%d:1", network, host)
					app.Server.ServeHTTP(httptest.NewRecorder(), r)
				}
			})
		}
		crowd.Wait()
		wantStatus(t, "the agent's call", agent.Post(listConnections), http.StatusOK)
	})
}

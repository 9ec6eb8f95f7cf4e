package oauth_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tidwall/gjson"

	"postern/internal/test/apptest"
	"postern/server/httpapi"
)

// stream is an open SSE response.
type stream struct {
	*httptest.ResponseRecorder
	site
	// messages is where they are posted.
	messages string
	hangUp   func()
	ended    chan struct{}
	mu       sync.Mutex
}

func (st *stream) Write(p []byte) (int, error) {
	st.mu.Lock()
	defer st.mu.Unlock()
	return st.Body.Write(p)
}

// read returns what has come since the last read, once the server is idle.
func (st *stream) read() string {
	synctest.Wait()
	st.mu.Lock()
	defer st.mu.Unlock()
	defer st.Body.Reset()
	return st.Body.String()
}

func (s site) listen(credential string) *stream {
	ctx, cancel := context.WithCancel(s.T.Context())
	st := &stream{ResponseRecorder: httptest.NewRecorder(), site: s, hangUp: cancel, ended: make(chan struct{})}
	r := httptest.NewRequestWithContext(ctx, http.MethodGet, apptest.Address+httpapi.SSEPath, nil)
	r.Header.Set("Authorization", "Bearer "+credential)
	go func() {
		defer close(st.ended)
		s.Server.ServeHTTP(st, r)
	}()
	s.T.Cleanup(func() { <-st.ended })
	st.messages = regexp.MustCompile(`/\S+sessionId=\S+`).FindString(st.read())
	return st
}

// say posts a message, and returns the status and what then came down the stream.
func (st *stream) say(credential, message string) (int, gjson.Result) {
	status := st.send(http.MethodPost, st.messages, message, "Authorization", "Bearer "+credential).Code
	return status, gjson.Parse(strings.TrimPrefix(st.read(), "event: message\ndata: "))
}

func (st *stream) open() bool {
	synctest.Wait()
	select {
	case <-st.ended:
		return false
	default:
		return true
	}
}

func call(name string) string { return apptest.Message("tools/call", args{"name": name}) }

func TestAnSSESessionBelongsToTheCredentialThatOpenedIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite(t)
		key := s.Agent("--access", "read").Key
		equal(t, "no key", s.listen("").Code, http.StatusUnauthorized)
		st := s.listen(key)
		equal(t, "CORS", st.Header().Get("Access-Control-Allow-Origin"), "")
		st.say(key, apptest.Message("initialize", args{"protocolVersion": "2024-11-05", "capabilities": args{}, "clientInfo": args{"name": "old client", "version": "1"}}))

		for _, tt := range []struct {
			credential, message string
			status              int
			answer, audited     string
		}{
			{key, call("list_connections"), 202, s.Practice(), "list_connections ok"},
			{key, call("post_now"), 202, "Denied", "post_now denied"},
			{key, call("no_such_tool"), 202, "error", "no_such_tool error"},
			{key, apptest.Message("subscriptions/listen", nil), 400, "", "subscriptions/listen error"},
			{key, "[", 400, "", " error"},
			{key, strings.Repeat(" ", httpapi.MaxBodyBytes+1), 413, "", " error"},
			{s.Agent().Key, call("list_connections"), 404, "", "list_connections error"},
			{"", call("list_connections"), 401, "", "list_connections denied"},
		} {
			before := len(s.AuditRows())
			status, answer := st.say(tt.credential, tt.message)
			rows := s.AuditRows()
			equal(t, "status", status, tt.status)
			equal(t, "answered", answer.Raw != "", tt.answer != "")
			s.Contains(answer.Raw, tt.answer)
			equal(t, "rows", len(rows), before+1)
			equal(t, "audited", rows[0].Transport+" "+rows[0].Tool+" "+rows[0].Status, "sse "+tt.audited)
		}

		st.hangUp()
		equal(t, "open", st.open(), false)
		status, _ := st.say(key, call("list_connections"))
		equal(t, "once it has ended", status, http.StatusNotFound)
		equal(t, "the session ended", s.CLI("audit", "sessions").Get(`#(client_name=="old client").ended_at`).Str != "", true)
	})
}

func TestAStreamOutlivesItsTokenButNotItsGrant(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newSite(t).client().asking("resource", apptest.Address+httpapi.SSEPath)
		tokens, key := c.connect(), c.Agent()
		st, keyed := c.listen(tokens.Get("access_token").Str), c.listen(key.Key)
		time.Sleep(time.Hour + time.Second)
		c.Contains(st.read(), ": still here")
		status, _ := st.say(tokens.Get("access_token").Str, call("list_connections"))
		equal(t, "the old token", status, http.StatusUnauthorized)
		_, answer := st.say(c.refresh(tokens).Get("access_token").Str, call("list_connections"))
		c.Contains(answer.Raw, c.Practice())

		c.CLI("clients", "block", c.id)
		c.CLI("keys", "revoke", key.ID)
		time.Sleep(15 * time.Second)
		equal(t, "open", st.open() || keyed.open(), false)
	})
}

func TestStreamsAreBoundedAndEndWithTheServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite(t)
		key := s.Agent().Key
		var last *stream
		for range 20 {
			last = s.listen(key)
		}
		equal(t, "one more", s.listen(key).Code, http.StatusTooManyRequests)
		equal(t, "open", last.open() && s.listen(s.Agent().Key).open(), true)
		s.Server.Close()
		equal(t, "open after Close", last.open(), false)
	})
}

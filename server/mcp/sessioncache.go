package mcp

import (
	"container/list"
	"context"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/server"
)

const (
	// A session costs about sessionBytes, and what its client said of itself. So some 1,000 fit.
	sessionBytes    = 16 << 10
	maxSessionBytes = 16 << 20
	// mcp-go frees a session that it has not heard from, so it answers one of a busy session's requests this often.
	renewEvery = time.Minute
)

// sessionCache bounds the sessions that mcp-go keeps in memory.
type sessionCache struct {
	mu sync.Mutex
	// sessions has the least lately used first, and still lists those that mcp-go has freed.
	sessions list.List
	byID     map[string]*list.Element
	bytes    int
}

type cachedSession struct {
	id    string
	bytes int
	// renewedAt is when mcp-go last heard from it.
	renewedAt time.Time
}

// admit counts a new session, and returns those that must make room.
func (r *sessionCache) admit(id string, initializeBytes int) (evicted []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.byID[id] = r.sessions.PushBack(&cachedSession{id, sessionBytes + initializeBytes, time.Now()})
	r.bytes += sessionBytes + initializeBytes
	for r.bytes > maxSessionBytes {
		idlest := r.sessions.Remove(r.sessions.Front()).(*cachedSession)
		delete(r.byID, idlest.id)
		r.bytes -= idlest.bytes
		evicted = append(evicted, idlest.id)
	}
	return evicted
}

// use puts a session last in line to make room. It reports whether this request is the one that mcp-go must answer.
func (r *sessionCache) use(id string) (renews bool) {
	if id == "" {
		return false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	element := r.byID[id]
	if element == nil {
		return false
	}
	r.sessions.MoveToBack(element)
	session := element.Value.(*cachedSession)
	if time.Since(session.renewedAt) < renewEvery {
		return false
	}
	session.renewedAt = time.Now()
	return true
}

// cacheSession takes in the session that an initialize opened. One that it displaces
// only leaves memory: its row stays, so its id still works.
func (h *HTTP) cacheSession(x *exchange) {
	if x.call.Origin.SessionID == "" {
		return
	}
	for _, id := range h.cache.admit(x.call.Origin.SessionID, len(x.body)) {
		// A DELETE is the only way to have mcp-go free a session.
		h.streamable.Handle(discardedResponse{}, &server.HTTPRequest{
			Method: http.MethodDelete, URL: &url.URL{}, Header: http.Header{server.HeaderKeySessionID: {id}}, Context: context.Background(),
		})
	}
}

// discardedResponse takes the answer to a request of our own.
type discardedResponse struct{}

func (discardedResponse) Header() http.Header            { return http.Header{} }
func (discardedResponse) WriteHeader(int)                {}
func (discardedResponse) Write(data []byte) (int, error) { return len(data), nil }
func (discardedResponse) Flush()                         {}
func (discardedResponse) CanStream() bool                { return false }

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

// residents bounds the sessions that mcp-go keeps in memory.
type residents struct {
	mu sync.Mutex
	// sessions has the least lately used first, and still lists those that mcp-go has freed.
	sessions list.List
	byID     map[string]*list.Element
	bytes    int
}

type resident struct {
	id    string
	bytes int
	// renewedAt is when mcp-go last heard from it.
	renewedAt time.Time
}

// admit counts a new session, and returns those that must make room.
func (r *residents) admit(id string, greetingBytes int) (evicted []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byID == nil {
		r.byID = map[string]*list.Element{}
	}
	r.byID[id] = r.sessions.PushBack(&resident{id, sessionBytes + greetingBytes, time.Now()})
	r.bytes += sessionBytes + greetingBytes
	for r.bytes > maxSessionBytes {
		idlest := r.sessions.Remove(r.sessions.Front()).(*resident)
		delete(r.byID, idlest.id)
		r.bytes -= idlest.bytes
		evicted = append(evicted, idlest.id)
	}
	return evicted
}

// keep puts a session that is in use last in line to make room. It returns nil for one that is not here.
func (r *residents) keep(id string) *resident {
	if id == "" {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	element := r.byID[id]
	if element == nil {
		return nil
	}
	r.sessions.MoveToBack(element)
	return element.Value.(*resident)
}

// renew keeps a session, and reports whether this request is the one that mcp-go must answer.
func (r *residents) renew(id string) bool {
	session := r.keep(id)
	if session == nil {
		return false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if time.Since(session.renewedAt) < renewEvery {
		return false
	}
	session.renewedAt = time.Now()
	return true
}

// house takes in the session that an initialize opened. One that it displaces
// only leaves memory: its row stays, so its id still works.
func (h *HTTP) house(x *exchange) {
	if x.call.Origin.SessionID == "" {
		return
	}
	for _, id := range h.residents.admit(x.call.Origin.SessionID, len(x.body)) {
		// A DELETE is the only way to have mcp-go free a session.
		h.streamable.Handle(unheard{}, &server.HTTPRequest{
			Method: http.MethodDelete, URL: &url.URL{}, Header: http.Header{server.HeaderKeySessionID: {id}}, Context: context.Background(),
		})
	}
}

// unheard takes the answer to a request of our own.
type unheard struct{}

func (unheard) Header() http.Header            { return http.Header{} }
func (unheard) WriteHeader(int)                {}
func (unheard) Write(data []byte) (int, error) { return len(data), nil }
func (unheard) Flush()                         {}
func (unheard) CanStream() bool                { return false }

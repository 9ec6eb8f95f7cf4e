package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/tidwall/gjson"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/audit"
	"postern/server/httpapi"
)

const (
	// Well within the minute after which proxies drop a silent stream.
	keepAlive            = 15 * time.Second
	maxStreamsPerCaller  = 20
	maxMessagesPerStream = 16
)

// SSE is an endpoint over the older HTTP+SSE transport: a GET opens a stream,
// and each message is posted to the same path with the stream's sessionId.
// mcp-go's own version neither bounds its work nor waits for it at shutdown.
type SSE struct {
	*Endpoint
	closing chan struct{}
	// Close ends the streams, each once its calls are answered.
	Close func()

	mu sync.Mutex
	// streams holds the open ones by their key's or grant's id, and then by their own.
	streams map[string]map[string]*stream
}

// OverSSE makes the endpoint ready for streams. Call Close when done.
func (e *Endpoint) OverSSE() *SSE {
	closing := make(chan struct{})
	return &SSE{Endpoint: e, closing: closing, Close: sync.OnceFunc(func() { close(closing) }), streams: map[string]map[string]*stream{}}
}

// Serve answers a request whose sender is known. A stream ends once withdrawn reports true.
func (s *SSE) Serve(w http.ResponseWriter, r *http.Request, caller access.Caller, origin audit.Origin, withdrawn func() bool) {
	m := &message{call: *httpapi.AgentCall(s.app, r, caller, origin)}
	switch id := r.URL.Query().Get("sessionId"); {
	case r.Method == http.MethodGet:
		s.listen(w, r, m, withdrawn)
	case r.Method == http.MethodPost && id != "":
		s.receive(w, r, id, m)
	default:
		m.body, _ = httpapi.ReadBody(r) // whatever came is enough to name a call
		s.auditMissed(m, nil)
		// A client that tries Streamable HTTP first takes this as its cue.
		w.Header().Set("Allow", http.MethodGet)
		http.Error(w, "Open a stream here by GET, or use Streamable HTTP at "+httpapi.MCPPath+".", http.StatusMethodNotAllowed)
	}
}

func (s *SSE) listen(w http.ResponseWriter, r *http.Request, m *message, withdrawn func() bool) {
	owner := m.call.Key.ID
	st := &stream{id: db.NewID(), w: w, ctx: r.Context(), turns: make(chan struct{}, maxMessagesPerStream)}
	if !s.add(owner, st) {
		refusal := fault.New(fault.RateLimited, "This credential has %d streams open, which is the limit. Close one.", maxStreamsPerCaller)
		s.auditMissed(m, refusal)
		httpapi.Fail(w, m.call.Origin, refusal)
		return
	}
	defer s.remove(owner, st)
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Accel-Buffering", "no")
	st.send("event: endpoint\ndata: %s?sessionId=%s\n\n", r.URL.EscapedPath(), st.id)
	for {
		select {
		case <-r.Context().Done():
			return
		case <-s.closing:
			return
		case <-time.After(keepAlive):
			if withdrawn() {
				return
			}
			st.send(": still here\n\n")
		}
	}
}

func (s *SSE) add(owner string, st *stream) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.streams[owner]) >= maxStreamsPerCaller {
		return false
	}
	if s.streams[owner] == nil {
		s.streams[owner] = map[string]*stream{}
	}
	s.streams[owner][st.id] = st
	return true
}

func (s *SSE) remove(owner string, st *stream) {
	s.mu.Lock()
	if delete(s.streams[owner], st.id); len(s.streams[owner]) == 0 {
		delete(s.streams, owner)
	}
	s.mu.Unlock()
	// With every turn taken, each message has been answered and no other can start.
	for range maxMessagesPerStream {
		st.turns <- struct{}{}
	}
	if err := s.app.EndSession(owner, st.id); err != nil {
		s.app.Logger.Error("cannot end a session", "error", err)
	}
}

var errNoStream = fault.New(fault.NotFound, "This credential has no such session. Nothing was done. Open a new stream.")

// admit waits for a turn on one of the sender's own streams.
func (s *SSE) admit(ctx context.Context, owner, id string) (*stream, error) {
	s.mu.Lock()
	st := s.streams[owner][id]
	s.mu.Unlock()
	if st == nil {
		return nil, errNoStream
	}
	select {
	case st.turns <- struct{}{}:
		return st, nil
	case <-st.ctx.Done():
	case <-ctx.Done():
	}
	return nil, errNoStream
}

func (s *SSE) receive(w http.ResponseWriter, r *http.Request, id string, m *message) {
	body, err := readMessage(r)
	m.body = body
	// A subscription is no part of this transport, and would hold its turn for ever.
	if err == nil && (!gjson.ValidBytes(body) || !gjson.ParseBytes(body).IsObject() || httpapi.MethodOf(body) == "subscriptions/listen") {
		err = errMalformed
	}
	var st *stream
	if err == nil {
		st, err = s.admit(r.Context(), m.call.Key.ID, id)
	}
	if err != nil {
		s.auditMissed(m, err)
		httpapi.JSON(w, httpapi.Status(err), protocolError(err))
		return
	}
	m.call.Origin.SessionID = id
	w.WriteHeader(http.StatusAccepted)
	go func() {
		defer func() { <-st.turns }()
		// Otherwise a client that negotiates would be offered a protocol that has no such transport.
		ctx := server.WithSupportedProtocolVersions(context.WithValue(st.ctx, clientKey{}, m), mcp.LegacyProtocolVersions())
		answer := s.mcp.HandleMessage(s.mcp.WithContext(ctx, st), body)
		encoded, err := json.Marshal(answer)
		s.auditMissed(m, refusalIn(encoded))
		if answer != nil && err == nil {
			st.send("event: message\ndata: %s\n\n", encoded)
		}
	}()
}

// stream is an open response, and the session that mcp-go sees.
type stream struct {
	id  string
	ctx context.Context
	// turns holds a place for each message that is being answered.
	turns  chan struct{}
	client atomic.Pointer[mcp.Implementation]

	writing sync.Mutex
	w       http.ResponseWriter
}

// send reports no error: a write that fails, or stalls past the listener's deadline, closes the connection, which ends the stream.
func (s *stream) send(format string, args ...any) {
	s.writing.Lock()
	defer s.writing.Unlock()
	fmt.Fprintf(s.w, format, args...)
	_ = http.NewResponseController(s.w).Flush()
}

func (s *stream) SessionID() string                     { return s.id }
func (s *stream) SetClientInfo(info mcp.Implementation) { s.client.Store(&info) }

func (s *stream) GetClientInfo() mcp.Implementation {
	if info := s.client.Load(); info != nil {
		return *info
	}
	return mcp.Implementation{}
}

// Postern sends no notification or request of its own here, so it need not know more of the client.

func (*stream) Initialize()                                         {}
func (*stream) Initialized() bool                                   { return true }
func (*stream) NotificationChannel() chan<- mcp.JSONRPCNotification { return nil }
func (*stream) SetClientCapabilities(mcp.ClientCapabilities)        {}
func (*stream) GetClientCapabilities() mcp.ClientCapabilities       { return mcp.ClientCapabilities{} }

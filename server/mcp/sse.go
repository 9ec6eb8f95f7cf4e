package mcp

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/tidwall/gjson"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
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
	closing <-chan struct{}
	// Close ends the streams, each once its calls are answered.
	Close func()

	mu sync.Mutex
	// streams holds the open ones by their owner, and then by their own id.
	streams map[string]map[string]*stream
}

// OverSSE makes the endpoint ready for streams. Call Close when done.
func (e *Endpoint) OverSSE() *SSE {
	open, end := context.WithCancel(context.Background())
	return &SSE{Endpoint: e, closing: open.Done(), Close: end, streams: map[string]map[string]*stream{}}
}

// Serve answers a request whose sender is known. A stream ends once its credential is withdrawn.
func (s *SSE) Serve(w http.ResponseWriter, r *http.Request, call *app.Call) {
	m := &message{call: *call}
	switch id := r.URL.Query().Get("sessionId"); {
	case r.Method == http.MethodGet:
		s.listen(w, r, m)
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

func (s *SSE) listen(w http.ResponseWriter, r *http.Request, m *message) {
	st := &stream{
		SessionWithClientInfo: server.NewInProcessSession(db.NewID(), nil),
		owner:                 m.call.Key.ID, w: w, ctx: r.Context(), turns: make(chan struct{}, maxMessagesPerStream),
	}
	if !s.add(st) {
		refusal := fault.New(fault.RateLimited, "This credential has %d streams open, which is the limit. Close one.", maxStreamsPerCaller)
		s.auditMissed(m, refusal)
		httpapi.Fail(w, m.call.Origin, refusal)
		return
	}
	defer s.remove(st)
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Accel-Buffering", "no")
	st.send("event: endpoint\ndata: %s?sessionId=%s\n\n", r.URL.EscapedPath(), st.SessionID())
	for {
		select {
		case <-r.Context().Done():
			return
		case <-s.closing:
			return
		case <-time.After(keepAlive):
			if s.app.Callers.Withdrawn(m.call.Caller, httpapi.Bearer(r)) {
				return
			}
			st.send(": still here\n\n")
		}
	}
}

func (s *SSE) add(st *stream) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.streams[st.owner]) >= maxStreamsPerCaller {
		return false
	}
	if s.streams[st.owner] == nil {
		s.streams[st.owner] = map[string]*stream{}
	}
	s.streams[st.owner][st.SessionID()] = st
	return true
}

func (s *SSE) remove(st *stream) {
	s.mu.Lock()
	delete(s.streams[st.owner], st.SessionID())
	if len(s.streams[st.owner]) == 0 {
		delete(s.streams, st.owner)
	}
	s.mu.Unlock()
	// With every turn taken, each message has been answered and no other can start.
	for range maxMessagesPerStream {
		st.turns <- struct{}{}
	}
	if err := s.app.EndSession(st.owner, st.SessionID()); err != nil {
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
	body, err := httpapi.ReadJSON(r)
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
		httpapi.JSON(w, httpapi.Status(err), m.errorAnswer(err))
		return
	}
	m.call.Origin.SessionID = id
	w.WriteHeader(http.StatusAccepted)
	go func() {
		defer func() { <-st.turns }()
		// Otherwise a client that negotiates would be offered a protocol that has no such transport.
		ctx := server.WithSupportedProtocolVersions(st.ctx, mcp.LegacyProtocolVersions())
		if encoded := s.answer(ctx, st, m); encoded != nil {
			st.send("event: message\ndata: %s\n\n", encoded)
		}
	}()
}

// stream is an open response, and the session that mcp-go sees.
type stream struct {
	// Postern sends no request of its own here, so the session hides that it could.
	server.SessionWithClientInfo
	// owner is the id of the key or grant that opened it.
	owner string
	ctx   context.Context
	// turns holds a place for each message that is being answered.
	turns chan struct{}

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

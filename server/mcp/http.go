package mcp

import (
	"container/list"
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/server"
	"github.com/tidwall/gjson"

	"postern/db"
	"postern/internal/app"
	"postern/server/httpapi"
	"postern/server/tool"
)

// An idle session leaves memory after this long. Its row stays, so its id still works.
const sessionMemory = 30 * time.Minute

// HTTP is an endpoint over Streamable HTTP.
type HTTP struct {
	*Endpoint
	streamable *server.StreamableHTTPServer
	listings   sync.Map
	cache      sessionCache
}

// OverHTTP makes the endpoint ready for requests. Unless it is stateless, call Close when done.
func (e *Endpoint) OverHTTP() *HTTP {
	options := []server.StreamableHTTPOption{server.WithDisableStreaming(true), server.WithStreamableHTTPLogger(e.app.Logger)}
	if e.spec.Stateless {
		options = append(options, server.WithStateLess(true))
	} else {
		options = append(options, server.WithSessionIdManagerResolver(sessionResolver{}), server.WithSessionIdleTTL(sessionMemory+renewEvery))
	}
	return &HTTP{
		Endpoint: e, streamable: server.NewStreamableHTTPServer(e.mcp, options...),
		cache: sessionCache{byID: map[string]*list.Element{}},
	}
}

// Close ends the streams that are open.
func (h *HTTP) Close() { _ = h.streamable.Shutdown(context.Background()) } // it has no listener to fail

// Serve answers a request whose sender is known.
func (h *HTTP) Serve(w http.ResponseWriter, r *http.Request, call *app.Call) {
	body, err := httpapi.ReadJSON(r)
	x := &exchange{ResponseWriter: w, endpoint: h.Endpoint, message: message{call: *call, body: body}}
	endsSession := r.Method == http.MethodDelete && !h.spec.Stateless
	if r.Method != http.MethodPost && !endsSession {
		// Clients send a GET to learn whether there is a stream, which is no refusal to record.
		h.auditMissed(&x.message, nil)
		w.Header().Set("Allow", http.MethodPost)
		http.Error(w, "Send MCP messages by POST.", http.StatusMethodNotAllowed)
		return
	}
	// mcp-go would free whichever session is named.
	if id := r.Header.Get(server.HeaderKeySessionID); r.Method == http.MethodDelete && id != "" {
		if ended, _ := x.Validate(id); ended {
			http.Error(x, "There is no such session.", http.StatusNotFound)
			return
		}
	}
	if err != nil {
		h.auditMissed(&x.message, err)
		httpapi.JSON(w, httpapi.Status(err), x.errorAnswer(err))
		return
	}
	if h.answerFast(x, r) {
		return
	}
	switch httpapi.MethodOf(body) {
	case cancelMethod:
		// With no session, mcp-go would cancel any caller's request of that id.
		w.WriteHeader(http.StatusAccepted)
		return
	case "initialize":
		defer h.cacheSession(x)
	case "subscriptions/listen":
		x.streams = true
	case httpapi.CallMethod:
		t := tool.Find(h.spec.Tools, gjson.GetBytes(body, "params.name").Str)
		x.streams = t != nil && t.Samples
	}
	if x.streams {
		w.Header().Set("X-Accel-Buffering", "no")
	}
	h.streamable.Handle(x, &server.HTTPRequest{
		Method: r.Method, URL: r.URL, Header: r.Header, Body: body, Context: context.WithValue(r.Context(), messageKey{}, &x.message),
	})
	h.cache.use(x.call.Origin.SessionID)
}

// exchange is one request and its response. It learns of a refusal from the answer, whichever layer writes that.
type exchange struct {
	http.ResponseWriter
	message
	endpoint *Endpoint
	streams  bool
}

func (x *exchange) WriteHeader(status int) {
	var refusal error
	if status >= http.StatusBadRequest {
		refusal = errMalformed
	}
	x.endpoint.auditMissed(&x.message, refusal)
	x.ResponseWriter.WriteHeader(status)
}

// Write sees the protocol errors of the earlier era, which come with the status 200.
func (x *exchange) Write(answer []byte) (int, error) {
	if !x.audited && !x.streams {
		x.endpoint.auditMissed(&x.message, refusalIn(answer))
	}
	return x.ResponseWriter.Write(answer)
}

// CanStream is false for most calls, which saves mcp-go setting a stream up.
func (x *exchange) CanStream() bool { return x.streams }

func (x *exchange) Flush() { _ = http.NewResponseController(x.ResponseWriter).Flush() }

// sessionResolver makes each message the manager of its sessions, which ties a legacy session to the key that opened it.
type sessionResolver struct{}

func (sessionResolver) ResolveSessionIdManager(r *http.Request) server.SessionIdManager { //nolint:revive // mcp-go's name
	// With no client's request, memory is only being freed.
	if r == nil || r.Context().Value(messageKey{}) == nil {
		return &server.StatelessSessionIdManager{}
	}
	return r.Context().Value(messageKey{}).(*message) // Serve set it
}

func (m *message) Generate() string {
	m.call.Origin.SessionID = db.NewID()
	return m.call.Origin.SessionID
}

// Validate lets a bare call, with no session, through.
func (m *message) Validate(id string) (terminated bool, err error) {
	if id == "" {
		return false, nil
	}
	clientName, err := m.call.Reader.ClientOfOpenSession(m.call.Key.ID, id)
	if err != nil {
		return true, db.UnlessNotFound(err)
	}
	m.call.Origin.SessionID = id
	m.call.Origin.ClientName = clientName
	return false, nil
}

func (m *message) Terminate(id string) (notAllowed bool, err error) {
	return false, m.call.App.EndSession(m.call.Key.ID, id)
}

package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"slices"
	"strings"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/tidwall/gjson"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/jsondepth"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/audit"
	"postern/server/httpapi"
)

// Enough that a few slow downloads do not hold up the other calls.
const stdioWorkers = 16

// ServeStdio answers until in ends and every call has its answer, or until ctx
// ends. It calls findCaller for each call, so a key that is revoked stops working at once.
func (e *Endpoint) ServeStdio(ctx context.Context, in io.Reader, out io.Writer, findCaller func() (access.Caller, error)) error {
	p := &pipe{endpoint: e, ctx: ctx, findCaller: findCaller, sessionID: db.NewID(), in: bufio.NewReader(in), out: out}
	p.waiting = map[string][][]byte{}
	stdio := server.NewStdioServer(e.mcp)
	server.WithWorkerPoolSize(stdioWorkers)(stdio)
	stdio.SetErrorLogger(slog.NewLogLogger(e.app.Logger.Handler(), slog.LevelDebug))
	err := stdio.Listen(context.WithValue(ctx, clientKey{}, p), p, p)
	if ctx.Err() != nil {
		return nil //nolint:nilerr // being told to stop is no failure
	}
	return err
}

// pipe stands between the client and mcp-go. It bounds what comes in, and
// audits a call that is about to be answered without having reached the gate.
type pipe struct {
	endpoint   *Endpoint
	ctx        context.Context
	findCaller func() (access.Caller, error)
	sessionID  string

	in     *bufio.Reader
	unread []byte

	mu sync.Mutex
	// waiting holds the requests that have no answer yet, by their id, oldest first.
	waiting map[string][][]byte

	writing sync.Mutex
	out     io.Writer
}

func (p *pipe) identify() (*app.Call, error) {
	caller, err := p.findCaller()
	origin := audit.NewOrigin("stdio")
	origin.SessionID = p.sessionID
	return p.endpoint.app.NewCall(caller, origin, phrase.Agent), err
}

// accept keeps a call going when the input ends, which mcp-go takes as a reason to cancel it.
func (p *pipe) accept(ctx context.Context) (context.Context, context.CancelFunc) {
	running, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(p.ctx, cancel)
	return running, func() { stop(); cancel() }
}

func (p *pipe) Read(buffer []byte) (int, error) {
	for len(p.unread) == 0 {
		line, refusal, err := p.readLine()
		if refusal == nil {
			refusal = jsondepth.Check(line)
		}
		switch {
		case refusal != nil:
			if err := p.refuse(line, refusal); err != nil {
				return 0, err
			}
		case len(bytes.TrimSpace(line)) > 0:
			p.expect(line)
			p.unread = line
		}
		if err != nil && len(p.unread) == 0 {
			return 0, err
		}
	}
	n := copy(buffer, p.unread)
	p.unread = p.unread[n:]
	return n, nil
}

// readLine keeps only the start of a line that is over the limit.
func (p *pipe) readLine() (line []byte, refusal, err error) {
	for {
		piece, err := p.in.ReadSlice('\n')
		if len(line)+len(piece) > httpapi.MaxBodyBytes+len("\r\n") {
			refusal = httpapi.ErrBodyTooLarge
		}
		if refusal == nil {
			line = append(line, piece...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, refusal, err
		}
	}
}

func (p *pipe) refuse(line []byte, cause error) error {
	p.audit(line, cause)
	answer := protocolError(cause)
	_ = json.Unmarshal([]byte(gjson.GetBytes(line, "id").Raw), &answer.ID) // null if it cannot be read
	p.writing.Lock()
	defer p.writing.Unlock()
	return json.NewEncoder(p.out).Encode(answer)
}

func (p *pipe) audit(line []byte, refusal error) {
	call, _ := p.identify() // a dead key is named all the same
	p.endpoint.auditMissed(&message{call: *call, body: line}, refusal)
}

// expect keeps a request until its answer shows how it went. No answer can be matched to any other message, so that is audited now.
func (p *pipe) expect(line []byte) {
	members, plain := envelope(line)
	id, hasID := idKey(members["id"])
	hasMethod := members["method"].Type == gjson.String
	hasResult := members["result"].Type != gjson.Null
	isNotification := hasMethod && !members["id"].Exists()
	isResponse := hasResult || !hasMethod && members["error"].Exists()
	switch {
	case plain && (isNotification || isResponse):
		p.audit(line, nil)
	case plain && hasID && hasMethod:
		p.mu.Lock()
		defer p.mu.Unlock()
		p.waiting[id] = append(p.waiting[id], line)
	default:
		p.audit(line, errMalformed)
	}
}

// envelope reads a message's members. It is plain if it is JSON-RPC, and no parser could read it another way.
func envelope(line []byte) (members map[string]gjson.Result, plain bool) {
	members = map[string]gjson.Result{}
	plain = gjson.ValidBytes(line)
	gjson.ParseBytes(line).ForEach(func(name, value gjson.Result) bool {
		for _, known := range [...]string{"jsonrpc", "id", "method", "params", "result", "error"} {
			if strings.EqualFold(name.Str, known) {
				plain = plain && name.Str == known && !members[known].Exists()
				members[known] = value
			}
		}
		return plain
	})
	return members, plain && members["jsonrpc"].Str == mcp.JSONRPC_VERSION
}

// idKey is the same for a request's id and for that id as mcp-go writes it back.
func idKey(raw gjson.Result) (key string, usable bool) {
	var id mcp.RequestId
	if json.Unmarshal([]byte(raw.Raw), &id) != nil || id.IsNil() {
		return "", false
	}
	return id.String(), true
}

// answered takes the request that an answer is for, or returns nil. Of two with one id, mcp-go refuses the later.
func (p *pipe) answered(id string, refused bool) (line []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	lines, at := p.waiting[id], 0
	if len(lines) == 0 {
		return nil
	}
	if refused {
		at = len(lines) - 1
	}
	line = lines[at]
	p.waiting[id] = slices.Delete(lines, at, at+1)
	if len(p.waiting[id]) == 0 {
		delete(p.waiting, id)
	}
	return line
}

// Write is given one whole message at a time. A call that reached the gate never ends in a protocol error.
func (p *pipe) Write(answer []byte) (int, error) {
	if id, hasID := idKey(gjson.GetBytes(answer, "id")); hasID && !gjson.GetBytes(answer, "method").Exists() {
		refusal := refusalIn(answer)
		if line := p.answered(id, refusal != nil); line != nil && refusal != nil {
			p.audit(line, refusal)
		}
	}
	p.writing.Lock()
	defer p.writing.Unlock()
	return p.out.Write(answer)
}

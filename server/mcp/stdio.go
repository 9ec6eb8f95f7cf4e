package mcp

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"postern/db"
	"postern/internal/lib/jsondepth"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/audit"
	"postern/server/httpapi"
)

const (
	// Enough that a few slow downloads do not hold up the other calls.
	maxStdioCalls = 16
	// With this many messages unanswered, no more are read.
	maxStdioMessages = 128
)

// pipe is a session on standard input and output. mcp-go's own neither bounds a line nor says which call an error answers.
type pipe struct {
	*Endpoint
	findCaller func() (access.Caller, error)
	session    *server.InProcessSession
	// turns holds a place for each call that is running.
	turns chan struct{}
	// asked has a channel for the answer to each request of Postern's own, by its id.
	asked sync.Map
	// ended is closed once no more input will come.
	ended chan struct{}

	writing sync.Mutex
	out     *json.Encoder
}

// ServeStdio answers until in ends and every call has its answer, or until ctx
// ends. It calls findCaller for each message, so a key that is revoked stops working at once.
func (e *Endpoint) ServeStdio(ctx context.Context, in io.Reader, out io.Writer, findCaller func() (access.Caller, error)) error {
	p := &pipe{Endpoint: e, findCaller: findCaller, out: json.NewEncoder(out)}
	p.turns, p.ended = make(chan struct{}, maxStdioCalls), make(chan struct{})
	p.session = server.NewInProcessSession(db.NewID(), p)

	var answers errgroup.Group
	answers.SetLimit(maxStdioMessages)
	var err error
	for reader := bufio.NewReader(in); err == nil; {
		// A read cannot be interrupted, so it is left behind if ctx ends.
		next := make(chan inputLine, 1)
		go func() { next <- readLine(reader) }()
		select {
		case <-ctx.Done():
			err = io.EOF
		case line := <-next:
			err = line.end
			if !p.takeResponse(line) {
				answers.Go(func() error { return p.receive(ctx, line) })
			}
		}
	}
	close(p.ended)
	if unsent := answers.Wait(); errors.Is(err, io.EOF) {
		return unsent
	}
	return err
}

type inputLine struct {
	text []byte
	// refusal is set if the line is past a limit, and end if it is the last.
	refusal, end error
}

// readLine keeps only the start of a line that is over the limit.
func readLine(in *bufio.Reader) (line inputLine) {
	for {
		piece, err := in.ReadSlice('\n')
		if len(line.text)+len(piece) > httpapi.MaxBodyBytes+len("\r\n") {
			line.refusal = httpapi.ErrBodyTooLarge
		}
		if line.refusal == nil {
			line.text = append(line.text, piece...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return inputLine{line.text, cmp.Or(line.refusal, jsondepth.Check(line.text)), err}
		}
	}
}

func (p *pipe) receive(ctx context.Context, line inputLine) error {
	method := httpapi.MethodOf(line.text)
	// A call that has begun is finished, so that no post is left in doubt.
	ignored := method == cancelMethod || len(bytes.TrimSpace(line.text)) == 0
	if ignored && line.refusal == nil {
		return nil
	}
	if method == httpapi.CallMethod {
		p.turns <- struct{}{}
		defer func() { <-p.turns }()
	}
	origin := audit.NewOrigin("stdio")
	origin.SessionID = p.session.SessionID()
	caller, shutOut := p.findCaller()
	m := &message{call: *p.app.NewCall(caller, origin, phrase.Agent), body: line.text, shutOut: shutOut}
	if line.refusal != nil {
		p.auditMissed(m, line.refusal)
		return p.send(m.errorAnswer(line.refusal))
	}
	if answer := p.answer(ctx, p.session, m); answer != nil {
		return p.send(answer)
	}
	return nil
}

// send writes a message, after any notification that mcp-go has for the client.
func (p *pipe) send(message any) error {
	p.writing.Lock()
	defer p.writing.Unlock()
	for waiting := p.session.ClientNotifications(); len(waiting) > 0; {
		if err := p.out.Encode(<-waiting); err != nil {
			return err
		}
	}
	return p.out.Encode(message)
}

// CreateMessage asks the model of a client of the earlier era.
func (p *pipe) CreateMessage(ctx context.Context, request mcp.CreateMessageRequest) (result *mcp.CreateMessageResult, err error) {
	id, response := db.NewID(), make(chan string, 1)
	p.asked.Store(id, response)
	defer p.asked.Delete(id)
	question := mcp.JSONRPCRequest{JSONRPC: mcp.JSONRPC_VERSION, ID: mcp.NewRequestId(id), Params: request.CreateMessageParams}
	question.Method = string(mcp.MethodSamplingCreateMessage)
	if err := p.send(question); err != nil {
		return nil, err
	}
	select {
	case encoded := <-response:
		err = json.Unmarshal([]byte(encoded), &result)
		return result, err
	case <-p.ended:
		return nil, io.EOF
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// takeResponse reports whether a line is a response, and gives it to any request that still waits for it.
func (p *pipe) takeResponse(line inputLine) bool {
	if line.refusal != nil || httpapi.MethodOf(line.text) != "" {
		return false
	}
	members := gjson.GetManyBytes(line.text, "id", "result", "error")
	if response, awaited := p.asked.LoadAndDelete(members[0].Str); awaited {
		response.(chan string) <- members[1].Raw
	}
	return members[1].Exists() || members[2].Exists()
}

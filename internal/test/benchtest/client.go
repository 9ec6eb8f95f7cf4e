package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"os/exec"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"
)

// conn is one persistent HTTP/1.1 connection. It costs far less than http.Client, which would be measured too.
type conn struct {
	net.Conn
	reader *bufio.Reader
	body   bytes.Buffer
}

// reply is good until the connection's next request.
type reply struct {
	status int
	header http.Header
	body   []byte
}

func dial(address string) *conn {
	c := must(net.DialTimeout("tcp", address, 5*time.Second))
	return &conn{Conn: c, reader: bufio.NewReaderSize(c, 64<<10)}
}

func (c *conn) do(request []byte) reply {
	check(c.SetDeadline(time.Now().Add(time.Minute)))
	must(c.Write(request))
	response, err := http.ReadResponse(c.reader, nil)
	check(err)
	defer response.Body.Close()
	c.body.Reset()
	must(c.body.ReadFrom(response.Body))
	return reply{response.StatusCode, response.Header, c.body.Bytes()}
}

// encode builds a request. Each header is a whole line.
func encode(address, method, path string, body []byte, headers ...string) []byte {
	request := fmt.Appendf(nil, "%s %s HTTP/1.1\r\nHost: %s\r\nUser-Agent: benchtest\r\nContent-Length: %d\r\n", method, path, address, len(body))
	for _, header := range headers {
		request = append(append(request, header...), "\r\n"...)
	}
	return append(append(request, "\r\n"...), body...)
}

// args are a call's arguments, which differ from tool to tool.
type args map[string]any

func (a args) with(more args) args {
	merged := args{}
	maps.Copy(merged, a)
	maps.Copy(merged, more)
	return merged
}

func (a args) json() []byte { return must(json.Marshal(a)) }

var messages atomic.Int64

// nextID is new each time, as a session requires, and always as long, so that a request can be patched in place.
func nextID() int64 { return 1e9 + messages.Add(1) }

func message(method string, params args) []byte {
	return args{"jsonrpc": "2.0", "id": nextID(), "method": method, "params": params}.json()
}

func toolCall(name string, arguments args) args {
	return args{"name": name, "arguments": args{}.with(arguments)}
}

// The protocol's two eras.
const (
	legacy = "2025-11-25"
	modern = "2026-07-28"
)

var eras = []string{legacy, modern}

func clientInfo() args { return args{"name": "benchtest", "version": "1"} }

func initialize() []byte {
	return message("initialize", args{"protocolVersion": legacy, "capabilities": args{}, "clientInfo": clientInfo()})
}

const initialized = `{"jsonrpc":"2.0","method":"notifications/initialized"}`

// agent builds MCP requests as a real client of its era would.
type agent struct {
	address, path, era string
	headers            []string
}

// newAgent opens a session, if the era and the server have them.
func newAgent(address, path, token, era string) agent {
	a := agent{address, path, era, []string{"Authorization: Bearer " + token, "Content-Type: application/json", "Accept: application/json, text/event-stream"}}
	if era == legacy {
		c := dial(address)
		defer c.Close()
		opened := c.do(encode(address, http.MethodPost, path, initialize(), a.headers...))
		need(opened.status == http.StatusOK, "initialize at %s: %d %.300s", path, opened.status, opened.body)
		if id := opened.header.Get("Mcp-Session-Id"); id != "" {
			a.headers = append(a.headers, "Mcp-Session-Id: "+id)
		}
		c.do(encode(address, http.MethodPost, path, []byte(initialized), a.headers...))
	}
	a.headers = append(a.headers, "MCP-Protocol-Version: "+era)
	return a
}

func (a agent) request(method string, params args) []byte {
	var more []string
	if a.era == modern {
		more = append(more, "Mcp-Method: "+method)
		if name, ok := params["name"].(string); ok {
			more = append(more, "Mcp-Name: "+name)
		}
		params = params.with(args{"_meta": args{
			"io.modelcontextprotocol/protocolVersion":    modern,
			"io.modelcontextprotocol/clientCapabilities": args{},
			"io.modelcontextprotocol/clientInfo":         clientInfo(),
		}})
	}
	return encode(a.address, http.MethodPost, a.path, message(method, args{}.with(params)), append(more, a.headers...)...)
}

// call returns a tool's result.
func (a agent) call(c *conn, name string, arguments args) gjson.Result {
	return gjson.Parse(resultOf(c.do(a.request("tools/call", toolCall(name, arguments))).body))
}

// resultOf gives a tool's text, or any other result whole. An answer may come as an event.
func resultOf(answer []byte) string {
	if at := bytes.LastIndex(answer, []byte("\ndata: ")); at >= 0 {
		answer = answer[at+len("\ndata: "):]
	}
	result := gjson.GetBytes(answer, "result")
	need(result.Exists() && !result.Get("isError").Bool(), "the answer is %.500s", answer)
	if text := result.Get("content.0.text"); text.Exists() {
		return text.Str
	}
	return result.Raw
}

// pipe is a server on stdio.
type pipe struct {
	*process
	in  io.WriteCloser
	out *bufio.Reader
}

// openPipe returns once the server has answered initialize.
func (b *bench) openPipe(command *exec.Cmd) *pipe {
	p := &pipe{in: must(command.StdinPipe()), out: bufio.NewReaderSize(must(command.StdoutPipe()), 64<<10)}
	p.process = b.launch(command)
	err := try(func() {
		resultOf(p.do(initialize()))
		must(io.WriteString(p.in, initialized+"\n"))
	})
	if err != nil {
		p.close()
	}
	check(err)
	return p
}

func (p *pipe) do(message []byte) []byte {
	defer time.AfterFunc(time.Minute, func() { _ = p.Process.Kill() }).Stop()
	must(p.in.Write(append(message, '\n')))
	return must(p.out.ReadBytes('\n'))
}

func (p *pipe) close() {
	p.in.Close()
	p.stop()
}

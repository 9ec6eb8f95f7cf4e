package apptest

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"postern/server"
)

// Args are a call's arguments. They are loose, so that a test can send what no client should.
type Args map[string]any

// With returns a copy with more.
func (a Args) With(more Args) Args {
	merged := maps.Clone(a)
	maps.Copy(merged, more)
	return merged
}

// TextPost is the arguments of a post to a practice account, due after a while, or with 0 for post_now.
func TextPost(accountID, text string, after time.Duration) Args {
	args := Args{"social_account_id": accountID, "platform": "practice", "post_type": "text", "description": text}
	if after != 0 {
		args["scheduled_at"] = In(after)
	}
	return args
}

// In writes the time that it will be after a while.
func In(d time.Duration) string { return time.Now().Add(d).UTC().Format(time.RFC3339Nano) }

// Agent calls tools over MCP with a key.
type Agent struct {
	App     *App
	ID, Key string
	// Path is the endpoint, by default the scheduler's.
	Path string
}

// Agent makes a key, with the given flags of "keys create".
func (a *App) Agent(flags ...string) *Agent {
	a.T.Helper()
	key := a.CLI(append([]string{"keys", "create", "test agent"}, flags...)...)
	return &Agent{App: a, ID: key.Get("id").Str, Key: key.Get("key").Str, Path: server.MCPPath}
}

// Request sends an HTTP request to a path or URL, with headers given as name, value, ….
func (a *App) Request(method, target string, body io.Reader, headers ...string) *httptest.ResponseRecorder {
	if strings.HasPrefix(target, "/") {
		target = Address + target
	}
	r := httptest.NewRequestWithContext(a.T.Context(), method, target, body)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	w := httptest.NewRecorder()
	a.Server.ServeHTTP(w, r)
	return w
}

// Post sends a body to the agent's endpoint.
func (a *Agent) Post(body string, headers ...string) *httptest.ResponseRecorder {
	return a.App.Request(http.MethodPost, a.Path, strings.NewReader(body), append([]string{"Content-Type", "application/json", "Authorization", "Bearer " + a.Key}, headers...)...)
}

// Message is a JSON-RPC request.
func Message(method string, params any) string {
	encoded, err := json.Marshal(Args{"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
	if err != nil {
		panic(err)
	}
	return string(encoded)
}

// RPC makes a legacy request with no session, and returns the whole response.
func (a *Agent) RPC(method string, params any) gjson.Result {
	return gjson.Parse(a.Post(Message(method, params)).Body.String())
}

// Modern makes a request of the 2026-07-28 protocol, and returns the whole response.
func (a *Agent) Modern(method string, params, capabilities Args) gjson.Result {
	const version = "2026-07-28"
	name, _ := params["name"].(string)
	params = Args{"_meta": Args{
		"io.modelcontextprotocol/protocolVersion":    version,
		"io.modelcontextprotocol/clientCapabilities": Args{}.With(capabilities),
		"io.modelcontextprotocol/clientInfo":         Args{"name": "modern client", "version": "1"},
	}}.With(params)
	return gjson.Parse(a.Post(Message(method, params), "MCP-Protocol-Version", version, "Mcp-Method", method, "Mcp-Name", name).Body.String())
}

// Answer is a tool's result. Get reads it as JSON.
type Answer struct {
	gjson.Result
	Text    string
	IsError bool
}

// Try calls a tool. A protocol or HTTP error comes back as an error answer holding the whole response.
func (a *Agent) Try(name string, args Args) Answer {
	response := a.RPC("tools/call", Args{"name": name, "arguments": args})
	text := response.Get("result.content.0.text")
	if !text.Exists() {
		return Answer{Text: response.Raw, IsError: true}
	}
	return Answer{gjson.Parse(text.Str), text.Str, response.Get("result.isError").Bool()}
}

// Call calls a tool, and fails the test on an error.
func (a *Agent) Call(name string, args Args) Answer {
	a.App.T.Helper()
	answer := a.Try(name, args)
	if answer.IsError {
		a.App.T.Fatalf("%s: %s", name, answer.Text)
	}
	return answer
}

// Refused calls a tool, and fails the test unless the error has each of the words.
func (a *Agent) Refused(name string, args Args, words ...string) Answer {
	a.App.T.Helper()
	answer := a.Try(name, args)
	if !answer.IsError {
		a.App.T.Fatalf("%s succeeded: %s", name, answer.Text)
	}
	a.App.Contains(answer.Text, words...)
	return answer
}

// Contains fails the test unless text has each of the words.
func (a *App) Contains(text string, words ...string) {
	a.T.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			a.T.Errorf("%q is missing from: %s", word, text)
		}
	}
}

// Get reads a post.
func (a *Agent) Get(id string) Answer {
	a.App.T.Helper()
	return a.Call("get_post", Args{"post_id": id})
}

// Expect fails the test unless the post has the status.
func (a *Agent) Expect(id, status string) Answer {
	a.App.T.Helper()
	post := a.Get(id)
	if post.Get("status").Str != status {
		a.App.T.Fatalf("the post is not %s: %s", status, post.Text)
	}
	return post
}

// Upload stores a file through an upload URL, and returns its storage_path.
func (a *Agent) Upload(mimeType string, content []byte) string {
	a.App.T.Helper()
	ticket := a.Call("request_upload_url", Args{"filename": "file", "content_type": mimeType, "size_bytes": len(content)})
	if w := a.App.Request(http.MethodPut, ticket.Get("upload_url").Str, bytes.NewReader(content)); w.Code != http.StatusOK {
		a.App.T.Fatalf("upload: %d %s", w.Code, w.Body)
	}
	return ticket.Get("storage_path").Str
}

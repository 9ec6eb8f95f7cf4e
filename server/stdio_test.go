package server_test

import (
	"bufio"
	"fmt"
	"io"
	"testing"

	"github.com/tidwall/gjson"

	"postern/internal/service/access"
	"postern/internal/test/apptest"
	"postern/server"
	"postern/server/mcp"
)

func TestStdioAsksTheClientsModel(t *testing.T) {
	a := apptest.New(t, apptest.Options{})
	key := a.Agent().Key
	tools, err := server.Toolset(a.Core, "test", "", server.SchedulerSet)
	if err != nil {
		t.Fatal(err)
	}
	in, requests := io.Pipe()
	answers, out := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		ended <- mcp.New(a.Core, tools).ServeStdio(t.Context(), in, out, func() (access.Caller, error) { return a.Callers.ByKey(key) })
	}()
	lines := bufio.NewScanner(answers)
	next := func() gjson.Result {
		lines.Scan()
		return gjson.Parse(lines.Text())
	}
	say := func(members string) gjson.Result {
		fmt.Fprintf(requests, "{\"jsonrpc\":\"2.0\",%s}\n", members)
		return next()
	}
	say(`"id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{"sampling":{}}}`)

	const call = `"id":%d,"method":"tools/call","params":{"name":"generate_post_draft","arguments":{"platform":"practice","topic":"rye"}}`
	for i, c := range []struct{ response, want string }{
		{`"result":{"role":"assistant","model":"m","content":{"type":"text","text":"Fresh rye"}}`, `"draft":"Fresh rye"`},
		{`"error":{"code":-1,"message":"declined"}`, "Write the post from prompt"},
	} {
		question := say(fmt.Sprintf(call, i+1))
		a.Contains(question.Raw, "sampling/createMessage", "about: rye")
		a.Contains(say(`"id":`+question.Get("id").Raw+","+c.response).Get("result.content.0.text").Str, c.want)
	}

	// A call that still waits for the model when the input ends is answered too.
	say(fmt.Sprintf(call, 3))
	_ = requests.Close()
	a.Contains(next().Get("result.content.0.text").Str, "Write the post from prompt")
	if err := <-ended; err != nil {
		t.Error(err)
	}
}

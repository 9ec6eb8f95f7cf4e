//go:build outside

package systemtest

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"testing"

	"github.com/tidwall/gjson"

	"postern/internal/test/apptest"
)

var eras = map[string]bool{"legacy": false, "modern": true}

// connection says how the official TypeScript client reaches Postern: by URL and key, or by starting a command.
type connection struct {
	Modern  bool     `json:"modern"`
	URL     string   `json:"url,omitempty"`
	Key     string   `json:"key,omitempty"`
	Command []string `json:"command,omitempty"`
}

type officialClient struct {
	t   *testing.T
	in  io.Writer
	out *bufio.Scanner
}

func connect(t *testing.T, install *apptest.Install, to connection) officialClient {
	t.Helper()
	plan, _ := json.Marshal(to)
	node := apptest.Node(t, "testdata/client.mjs", append([]string{"PLAN=" + string(plan)}, install.Env...)...)
	node.Stderr, node.Cancel = os.Stderr, func() error { return nil }
	in, _ := node.StdinPipe()
	out, _ := node.StdoutPipe()
	if err := node.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = in.Close(); _ = node.Wait() })
	client := officialClient{t, in, bufio.NewScanner(out)}
	client.out.Buffer(nil, 4<<20)
	return client
}

func (c officialClient) send(request args) gjson.Result {
	c.t.Helper()
	if err := json.NewEncoder(c.in).Encode(request); err != nil || !c.out.Scan() {
		c.t.Fatalf("the client stopped at %v: %v", request, err)
	}
	return gjson.Parse(c.out.Text())
}

func (c officialClient) tools() []gjson.Result {
	c.t.Helper()
	return c.send(args{"list": true}).Get("tools.#.name").Array()
}

func (c officialClient) text(name string, arguments args) string {
	c.t.Helper()
	result := c.send(args{"name": name, "arguments": arguments})
	if result.Get("isError").Bool() {
		c.t.Fatalf("%s: %s", name, result.Raw)
	}
	return result.Get("content.0.text").Str
}

func (c officialClient) call(name string, arguments args) gjson.Result {
	c.t.Helper()
	return gjson.Parse(c.text(name, arguments))
}

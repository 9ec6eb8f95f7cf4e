//go:build outside && linux

package faulttest

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"postern/internal/lib/video/videotest"
	"postern/internal/test/apptest"
	"postern/internal/test/platformtest"
	"postern/server"
)

// excess is input past a limit. Try returns the answer, which must name the limit.
type excess struct {
	name, limit string
	try         func() (string, error)
}

const memoryCapMiB = 256

// underMemoryCap caps each process's writable private memory, since Go reserves far more address space than it uses.
// A build with cgo would spend 8 MiB of it on each thread's unused stack.
func underMemoryCap() []string {
	return []string{"prlimit", fmt.Sprintf("--data=%d", memoryCapMiB<<20), fmt.Sprintf("--stack=%d", 1<<20), binary}
}

func TestEachLimitIsRefusedUnderAMemoryCap(t *testing.T) {
	i := newInstall(t, t.TempDir())
	i.program = underMemoryCap()
	serve, stdio := i.serve(), i.start("stdio")
	for _, excesses := range [][]excess{calls(serve, stdio), files(i, serve), replies(i), documents(i)} {
		for _, e := range excesses {
			start := time.Now()
			answer, err := e.try()
			took := time.Since(start)
			if answer = fmt.Sprint(answer, err); !strings.Contains(answer, e.limit) || took > patience {
				t.Errorf("%s: after %v: %.400s", e.name, took, answer)
			}
			t.Logf("%-38s %4d ms", e.name, took.Milliseconds())
		}
	}
	for name, p := range map[string]process{"serve": serve.process, "stdio": stdio} {
		peak, err := p.kibibytes("VmHWM")
		check(t, err)
		check(t, p.kill())
		t.Logf("%s peaked at %d MiB resident", name, peak>>10)
	}
}

// filler is one byte without end.
type filler byte

func (f filler) Read(buffer []byte) (int, error) {
	for at := range buffer {
		buffer[at] = byte(f)
	}
	return len(buffer), nil
}

// flood is a start and then more than fits under the memory cap.
func flood(start string) io.Reader {
	return io.MultiReader(strings.NewReader(start), io.LimitReader(filler(' '), 300<<20))
}

func calls(serve serving, stdio process) []excess {
	deep := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":` + strings.Repeat("[", 3<<20)
	post := func(path string, body io.Reader) func() (string, error) {
		return func() (string, error) { return serve.request(http.MethodPost, serve.url+path, body) }
	}
	return []excess{
		{"MCP body", "4 MiB", post(server.MCPPath, flood("{"))},
		{"REST body", "4 MiB", post("/api/v1/posts", flood("{"))},
		{"stdio line of 300 MiB", "4 MiB", func() (string, error) {
			if _, err := io.Copy(stdio.in, flood("{")); err != nil {
				return "", err
			}
			return stdio.exchange("")
		}},
		{"MCP nesting", "64 levels", post(server.MCPPath, strings.NewReader(deep))},
		{"REST nesting", "64 levels", post("/api/v1/posts", strings.NewReader(deep))},
		{"stdio nesting", "64 levels", func() (string, error) { return stdio.exchange(deep) }},
	}
}

func files(i *install, serve serving) []excess {
	photo := platformtest.JPEG(8, 8)
	// The frame header holds the height and the width.
	vast := bytes.Clone(photo)
	copy(vast[bytes.Index(vast, []byte{0xff, 0xc0})+5:], []byte{0xea, 0x60, 0xea, 0x60})
	fetch := func(content io.Reader) func() (string, error) {
		address := listen(i.t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.Copy(w, content) }))
		return func() (string, error) {
			_, err := call(serve, "attach_media_from_url", args{"url": address})
			return "", err
		}
	}
	return []excess{
		{"image, declared", "50 MiB", func() (string, error) { return serve.upload("image/jpeg", 51<<20, nil) }},
		{"image of unknown length", "50 MiB", fetch(flood(string(photo)))},
		{"image of 3,600 megapixels", "100 megapixels", func() (string, error) { return serve.upload("image/jpeg", len(vast), bytes.NewReader(vast)) }},
		{"video, declared", "250 MiB", func() (string, error) { return serve.upload("video/mp4", 300<<20, nil) }},
		{"video of unknown length", "250 MiB", fetch(videotest.MP4(640, 360, time.Minute, 300<<20))},
	}
}

func replies(i *install) []excess {
	endless := listen(i.t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.Copy(w, flood("["))
	}))
	crowded := listen(i.t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<rss version="2.0"><channel>`, strings.Repeat("<item><title>Oat</title></item>", 500_000), `</channel></rss>`)
	}))
	i.cli("manifests", "put", i.file(strings.NewReader(`{"tenantId":"bakery","label":"Bakery","baseUrl":"`+endless+`",
		"tools":[{"name":"menu","description":"The menu.","path":"/menu","scope":"business","fields":[{"path":"[].item","label":"Item"}]}]}`)))
	return []excess{
		{"a network's reply", "16 MiB", i.failing("accounts", "add", "mastodon", "--server", endless, "--token", "user-token")},
		{"a feed", "16 MiB", i.failing("feeds", "add", endless, "--to", "practice")},
		{"a feed's articles, in 15 MiB", "5000", i.failing("feeds", "add", crowded, "--to", "practice")},
		{"a tenant API's reply", "256 KiB", i.failing("manifests", "test", "bakery", "menu")},
	}
}

func documents(i *install) []excess {
	huge := i.file(strings.NewReader("{"))
	check(i.t, os.Truncate(huge, 1<<30))
	sheet := func(text string) string {
		return i.file(strings.NewReader("text,time\n" + strings.Repeat(text+","+apptest.In(time.Hour)+"\r\n", 100_001)))
	}
	return []excess{
		{"manifest", "1 MiB", i.failing("manifests", "check", huge)},
		{"OpenAPI document", "32 MiB", i.failing("manifests", "import", huge)},
		{"CSV size", "64 MiB", i.failing("posts", "import", sheet(strings.Repeat("Oat bread ", 70)), "--to", "practice")},
		{"CSV rows", "100000 rows", i.failing("posts", "import", sheet("Oat bread"), "--to", "practice")},
		{"CSV rows, in 60 MiB", "100000 rows", i.failing("posts", "import", sheet(strings.Repeat("Oat bread ", 60)), "--to", "practice")},
	}
}

func (i *install) file(content io.Reader) string {
	file, err := os.Create(filepath.Join(i.t.TempDir(), "input"))
	check(i.t, err)
	defer file.Close()
	_, err = io.Copy(file, content)
	check(i.t, err)
	return file.Name()
}

// failing is a command that should exit with 1.
func (i *install) failing(words ...string) func() (string, error) {
	return func() (string, error) {
		command := i.command(words...)
		out, _ := command.CombinedOutput()
		if status := command.ProcessState.ExitCode(); status != 1 {
			i.t.Errorf("postern %s exited with %d", words[:2], status)
		}
		return string(out), nil
	}
}

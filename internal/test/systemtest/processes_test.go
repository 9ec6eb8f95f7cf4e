package systemtest

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"postern/internal/test/apptest"
	"postern/internal/test/platformtest"
	"postern/platforms/networks/bluesky/blueskytest"
)

// pds is Bluesky's fake on loopback. Each publishing request is stored, announced, and then answered when the test says.
type pds struct {
	*blueskytest.Fake
	arrived chan struct{}
	answer  chan struct{}
}

func withBluesky(t *testing.T) (*apptest.Install, *pds, args) {
	t.Helper()
	fake := &pds{blueskytest.New(), make(chan struct{}, 10), make(chan struct{})}
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		publishes := fake.Publishes(r)
		fake.ServeHTTP(w, r)
		if publishes {
			fake.arrived <- struct{}{}
			select {
			case <-fake.answer:
			case <-r.Context().Done():
			}
		}
	}))
	t.Cleanup(listener.Close)
	install := apptest.NewInstall(t, "POSTERN_PRIVATE_HOSTS=127.0.0.1")
	login := blueskytest.Fixture().Login
	account := install.CLI("accounts", "add", "bluesky", "--server", listener.URL, "--handle", login.Account.Handle, "--password", login.Credential.Password)
	return install, fake, args{"social_account_id": account.Get("id").Str, "platform": "bluesky", "post_type": "text", "description": "Oat bread today"}
}

func (p *pds) wantOneCopy(t *testing.T) {
	t.Helper()
	if got := p.Published(); !slices.Equal(got, []string{"Oat bread today"}) || len(p.arrived) > 0 {
		t.Errorf("published %q, with %d further requests", got, len(p.arrived))
	}
}

type stdio struct {
	*exec.Cmd
	t   *testing.T
	in  io.WriteCloser
	out *bufio.Scanner
}

func startStdio(t *testing.T, install *apptest.Install, flags ...string) *stdio {
	t.Helper()
	s := &stdio{Cmd: install.Command(append([]string{"stdio"}, flags...)...), t: t}
	s.in, _ = s.StdinPipe()
	out, _ := s.StdoutPipe()
	if err := s.Start(); err != nil {
		t.Fatal(err)
	}
	s.out = bufio.NewScanner(out)
	s.out.Buffer(nil, 1<<20)
	t.Cleanup(func() { _ = s.end() })
	return s
}

func (s *stdio) send(line string) gjson.Result {
	s.t.Helper()
	if _, err := fmt.Fprintln(s.in, line); err != nil || !s.out.Scan() {
		s.t.Fatalf("stdio gave no answer: %v", err)
	}
	return gjson.Parse(s.out.Text())
}

func (s *stdio) call(name string, arguments args) string {
	s.t.Helper()
	return s.send(apptest.Message("tools/call", args{"name": name, "arguments": arguments})).Get("result.content.0.text").Str
}

func (s *stdio) end() error {
	_ = s.in.Close()
	return s.Wait()
}

func wantText(t *testing.T, got string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(got, word) {
			t.Errorf("%q is missing from: %s", word, got)
		}
	}
}

func TestTwoStdioProcessesSendOneCopy(t *testing.T) {
	t.Parallel()
	install, fake, post := withBluesky(t)
	close(fake.answer)
	one, two := startStdio(t, install), startStdio(t, install)
	wantText(t, one.call("list_connections", nil), "bluesky")
	wantText(t, two.call("post_now", post), "event_id")
	<-fake.arrived
	for _, process := range []*stdio{one, two} {
		if err := process.end(); err != nil {
			t.Error(err)
		}
	}
	fake.wantOneCopy(t)
	wantText(t, install.CLI("posts", "list").Raw, `"status":"posted"`)
}

func TestServeTakesOverFromStdio(t *testing.T) {
	t.Parallel()
	install, fake, post := withBluesky(t)
	close(fake.answer)
	agent := startStdio(t, install)
	upload := args{"filename": "a.jpg", "content_type": "image/jpeg", "size_bytes": 9}
	wantText(t, agent.call("request_upload_url", upload), "needs postern serve", "attach_media_from_url")
	wantText(t, agent.call("schedule_post", post.With(args{"scheduled_at": apptest.In(time.Hour)})), "serve is not running")

	serve := install.Serve()
	wantText(t, agent.call("request_upload_url", upload), serve.URL+"/api/uploads/")
	id := gjson.Get(agent.call("post_now", post), "event_id").Str
	<-fake.arrived
	if err := serve.Stop(); err != nil {
		t.Error(err)
	}
	wantText(t, serve.Log(), `"msg":"post ended"`, id)
	fake.wantOneCopy(t)
}

func TestSIGTERMWaitsForTheRequestInFlight(t *testing.T) {
	t.Parallel()
	install, fake, post := withBluesky(t)
	serve := install.Serve()
	startStdio(t, install).call("post_now", post)
	<-fake.arrived
	if err := serve.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	for { // until it has stopped listening
		response, err := http.Get(serve.URL + "/healthz")
		if err != nil {
			break
		}
		response.Body.Close()
	}
	close(fake.answer)
	if err := serve.Wait(); err != nil {
		t.Errorf("serve ended with %v", err)
	}
	wantText(t, serve.Log(), `"status":"posted"`)
	fake.wantOneCopy(t)
}

func TestAPostInFlightAtAKillIsLookedUpNotResent(t *testing.T) {
	t.Parallel()
	install, fake, post := withBluesky(t)
	first := startStdio(t, install)
	first.call("post_now", post)
	<-fake.arrived
	if err := first.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = first.Wait()
	wantText(t, install.CLI("posts", "list").Raw, `"status":"processing"`)
	if err := startStdio(t, install).end(); err != nil {
		t.Error(err)
	}
	wantText(t, install.CLI("posts", "list").Raw, `"status":"posted"`)
	fake.wantOneCopy(t)
}

func TestThePostCommandSendsOnlyItsOwnPost(t *testing.T) {
	t.Parallel()
	install := apptest.NewInstall(t)
	install.CLI("pause")
	install.CLI("post", "left waiting")
	install.CLI("resume")
	install.CLI("post", "mine")
	if got := install.CLI("posts", "list").Get("#.status").Raw; got != `["scheduled","posted"]` {
		t.Errorf("statuses = %s", got)
	}
}

func TestProcessesThatStartTogetherSetUpOnce(t *testing.T) {
	t.Parallel()
	install := apptest.NewInstall(t)
	var all sync.WaitGroup
	for range 6 {
		all.Go(func() {
			if out, err := install.Command("tools", "call", "list_connections").CombinedOutput(); err != nil || gjson.GetBytes(out, "#").Int() != 1 {
				t.Errorf("%v: %s", err, out)
			}
		})
	}
	all.Wait()
	for name, mode := range map[string]os.FileMode{".": 0o700, "secret.key": 0o600, "postern.db": 0o600} {
		if info, err := os.Stat(filepath.Join(install.Dir, name)); err != nil || info.Mode().Perm() != mode {
			t.Errorf("%s: %v, %v", name, info.Mode(), err)
		}
	}
}

func TestServesOverridesBindTheOtherProcesses(t *testing.T) {
	t.Parallel()
	install := apptest.NewInstall(t)
	held := *install
	held.Env = append(slices.Clone(install.Env), "POSTERN_HOLD=1h")
	for _, tt := range []struct {
		starter *apptest.Install
		hold    string
	}{{&held, "1h"}, {install, "0s"}} {
		if err := tt.starter.Serve().Stop(); err != nil {
			t.Fatal(err)
		}
		if got := install.CLI("tools", "call", "get_overview").Get("hold").Str; got != tt.hold {
			t.Errorf("hold = %q, want %q", got, tt.hold)
		}
	}
}

func TestStdioAuditsBadLinesAndOutlivesThem(t *testing.T) {
	t.Parallel()
	install := apptest.NewInstall(t)
	key := install.CLI("keys", "create", "laptop")
	keyed := *install
	keyed.Env = append(slices.Clone(install.Env), "POSTERN_KEY="+key.Get("key").Str)
	agent := startStdio(t, &keyed)
	agent.send(apptest.Message("initialize", args{"protocolVersion": "2025-11-25", "capabilities": args{}, "clientInfo": args{"name": "Desk", "version": "1"}}))
	wantText(t, agent.send("not JSON").Raw, "-32700")
	wantText(t, agent.send(apptest.Message("tools/call", args{"name": "nope"})).Raw, "-32602")
	wantText(t, agent.send(`{"id":7,"method":"tools/call","params":{"name":"post_now","arguments":"`+strings.Repeat("a", 5<<20)).Raw, "4 MiB", `"id":7`)
	wantText(t, agent.call("list_connections", nil), "practice")
	install.CLI("keys", "revoke", "laptop")
	wantText(t, agent.call("list_connections", nil), "Denied", "revoked")

	if got := install.CLI("audit", "list").Get("@reverse.#.[tool_name,result_status]").Raw; got != `[["create_key","ok"],["","error"],["nope","error"],["post_now","error"],["list_connections","ok"],["revoke_key","ok"],["list_connections","denied"]]` {
		t.Errorf("audit = %s", got)
	}
	wantText(t, install.CLI("audit", "sessions").Get("#.[client_name,transport]").Raw, `[["Desk","stdio"]]`)
	if out, err := keyed.Command("stdio").CombinedOutput(); err == nil || !strings.Contains(string(out), "POSTERN_KEY") {
		t.Errorf("stdio with a dead key: %v: %s", err, out)
	}
}

func TestAFileCanBeAttachedOnlyFromBelowTheMediaFolder(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	inside, outside := filepath.Join(root, "pictures"), filepath.Join(root, "pictures-private")
	for _, dir := range []string{inside, outside} {
		if os.Mkdir(dir, 0o700) != nil || os.WriteFile(filepath.Join(dir, "a.jpg"), platformtest.JPEG(8, 8), 0o600) != nil {
			t.Fatal("cannot make the files")
		}
	}
	for link, target := range map[string]string{"file.jpg": filepath.Join(outside, "a.jpg"), "dir": "../pictures-private", "near.jpg": "a.jpg"} {
		if err := os.Symlink(target, filepath.Join(inside, link)); err != nil {
			t.Fatal(err)
		}
	}
	install := apptest.NewInstall(t)
	agent := startStdio(t, install, "--media-dir", inside)
	for _, path := range []string{"a.jpg", "near.jpg", filepath.Join(inside, "a.jpg")} {
		wantText(t, agent.call("attach_media_from_file", args{"path": path}), `"content_type":"image/jpeg"`)
	}
	for _, path := range []string{"../pictures-private/a.jpg", filepath.Join(outside, "a.jpg"), inside + "/../pictures-private/a.jpg", "file.jpg", "dir/a.jpg", "."} {
		wantText(t, agent.call("attach_media_from_file", args{"path": path}), "is not a readable file inside")
	}
	if listed := startStdio(t, install).send(apptest.Message("tools/list", nil)).Raw; strings.Contains(listed, `"name":"attach_media_from_file"`) {
		t.Error("the tool is listed with no --media-dir")
	}
}

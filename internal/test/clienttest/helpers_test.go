//go:build outside

package clienttest

import (
	"context"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"postern/internal/test/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

const password = "a long enough password"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// program is one of the npm packages' commands that .ci/run installs.
func program(t *testing.T, name string, args ...string) *exec.Cmd {
	t.Helper()
	tools := os.Getenv("POSTERN_TOOLS")
	if tools == "" {
		t.Fatal("POSTERN_TOOLS is not set: run this through .ci/run")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	bin := filepath.Join(tools, "node", "bin")
	command := exec.CommandContext(ctx, filepath.Join(bin, "node"), append([]string{filepath.Join(tools, "js", "node_modules", ".bin", name)}, args...)...)
	command.Dir = t.TempDir()
	command.Env = append(os.Environ(), "HOME="+command.Dir, "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"), "NO_COLOR=1")
	return command
}

func run(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out[max(0, len(out)-6000):])
	}
	return string(out)
}

// freePort is for a program that cannot be told to choose one.
func freePort(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// operator sets the operator's password, and returns their client, which is signed in.
func operator(t *testing.T, install *apptest.Install) *http.Client {
	t.Helper()
	jar, _ := cookiejar.New(nil)
	client := &http.Client{Jar: jar}
	submit(t, client, install.CLI("users", "link").Get("url").Str, url.Values{"password": {password}})
	return client
}

func submit(t *testing.T, client *http.Client, address string, form url.Values) {
	t.Helper()
	response, err := client.PostForm(address, form)
	must(t, err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		t.Fatalf("%s answered %s", address, response.Status)
	}
}

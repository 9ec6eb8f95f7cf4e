package systemtest

import (
	"os"
	"os/exec"
	"regexp"
	"testing"

	"postern/internal/test/apptest"
)

func TestTheManualsCurlExamplesWork(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("curl"); err != nil && os.Getenv("POSTERN_TOOLS") == "" {
		t.Skip("curl is not installed; .ci/run installs it")
	}
	page, err := os.ReadFile("../../../docs/rest.md")
	if err != nil {
		t.Fatal(err)
	}
	install := apptest.NewInstall(t)
	env := append(os.Environ(), "NO_PROXY=127.0.0.1", "URL="+install.Serve().URL,
		"KEY="+install.CLI("keys", "create", "script").Get("key").Str, "ACCOUNT="+install.CLI("accounts", "list").Get("0.id").Str)
	var last []byte
	for _, example := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllSubmatch(page, -1) {
		shell := exec.Command("sh", "-c", string(example[1]))
		shell.Env = env
		if last, err = shell.Output(); err != nil {
			t.Fatalf("%s: %v: %s", example[1], err, last)
		}
	}
	wantText(t, string(last), "The spring menu is here", "Closed on Monday")
}

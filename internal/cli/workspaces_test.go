package cli_test

import (
	"strings"
	"testing"

	"postern/internal/test/apptest"
)

func TestCommandsAboutTheFolderNeedNoWorkspace(t *testing.T) {
	a := apptest.New(t, apptest.Options{})
	a.Env["POSTERN_WORKSPACE"] = "gym"
	for _, line := range []string{"posts list", "settings set hold 5m", "pause --workspace gym"} {
		a.Contains(a.Try("", strings.Fields(line)...).Err, `There is no workspace "gym"`)
	}
	for _, line := range []string{
		"workspaces list", "workspaces create mill", "workspaces rename mill oven", "workspaces erase oven --yes", "pause", "resume",
		"audit list", "users list", "users link", "clients list", "manifests list", "settings set public_url https://post.example",
		"backup " + t.TempDir() + "/all.zip", "workspaces create gym", "posts list",
	} {
		if out := a.Try("", strings.Fields(line)...); out.Status != 0 {
			t.Errorf("%s: %s", line, out.Err)
		}
	}
}

package apptest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Node is a process that runs a script with the Node and the packages that .ci/run installs.
func Node(t testing.TB, script string, env ...string) *exec.Cmd {
	t.Helper()
	tools := os.Getenv("POSTERN_TOOLS")
	if tools == "" {
		t.Fatal("POSTERN_TOOLS is not set: run this through .ci/run")
	}
	source, err := os.ReadFile(script)
	if err != nil {
		t.Fatal(err)
	}
	// A script given as text finds its packages from the working folder.
	command := exec.CommandContext(t.Context(), filepath.Join(tools, "node", "bin", "node"), "--input-type=module", "--eval", string(source))
	command.Dir, command.Env = filepath.Join(tools, "js"), append(os.Environ(), env...)
	return command
}

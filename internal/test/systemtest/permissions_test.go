//go:build linux

package systemtest

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"postern/internal/test/apptest"
)

// ordinaryUser runs commands as a user whom permissions bind, which root is not.
func ordinaryUser(t *testing.T, install *apptest.Install) func(args ...string) (string, error) {
	t.Helper()
	return func(args ...string) (string, error) {
		command := install.Command(args...)
		if os.Geteuid() == 0 {
			const nobody = 65534
			own := filepath.Dir(install.Dir)
			if err := errors.Join(os.Chown(own, nobody, nobody), os.Chmod(filepath.Dir(own), 0o755)); err != nil {
				t.Fatal(err)
			}
			// The test binary's folder is closed to others, and this path goes round it.
			command.Path = "/proc/self/exe"
			command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		}
		output, err := command.CombinedOutput()
		return string(output), err
	}
}

func TestAPartOfTheFolderThatIsDeniedIsNamedWithTheFix(t *testing.T) {
	install := apptest.NewInstall(t)
	run := ordinaryUser(t, install)
	if output, err := run("status"); err != nil {
		t.Fatal(output, err)
	}
	for name, command := range map[string]string{"": "status", "postern.db": "status", "secret.key": "status", "media": "doctor"} {
		path := filepath.Join(install.Dir, name)
		if err := os.Chmod(path, 0); err != nil {
			t.Fatal(err)
		}
		if output, err := run(command); err == nil || !strings.Contains(output, "no permission to use "+path+".") || !strings.Contains(output, "chown") {
			t.Errorf("with %s closed, %s gave %v: %s", path, command, err, output)
		}
		if err := os.Chmod(path, 0o700); err != nil {
			t.Fatal(err)
		}
	}
}

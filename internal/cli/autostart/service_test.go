package autostart_test

import (
	"context"
	"encoding/xml"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"postern/internal/cli/autostart"
)

var command = []string{"/opt/my tools/postern", "serve", "--data", `/srv/100% "rye" & $oats\`}

// machine records the commands that are run, and fails those that have a word.
type machine struct {
	root, failing string
	ran           []string
}

func (m *machine) define(t *testing.T, system string, uid int) *autostart.Service {
	t.Helper()
	m.root = t.TempDir()
	host := autostart.Host{OS: system, UID: uid, Root: m.root, Home: filepath.Join(m.root, "home"), Config: filepath.Join(m.root, "home", ".config")}
	host.Run = func(_ context.Context, command ...string) error {
		if m.ran = append(m.ran, strings.ReplaceAll(strings.Join(command, " "), m.root, "")); slices.Contains(command, m.failing) {
			return errors.New("refused")
		}
		return nil
	}
	defined, err := host.Define(command...)
	if err != nil {
		t.Fatal(err)
	}
	return defined
}

func TestInstallAndUninstall(t *testing.T) {
	const agent, daemon = "/home/Library/LaunchAgents/postern.plist", "/Library/LaunchDaemons/postern.plist"
	for file, tt := range map[string]struct {
		system string
		uid    int
		ran    string
	}{
		"/home/.config/systemd/user/postern.service": {"linux", 1000, "systemctl --user daemon-reload; systemctl --user enable postern.service; systemctl --user restart postern.service; " +
			"loginctl enable-linger 1000; systemctl --user disable --now postern.service"},
		"/etc/systemd/system/postern.service": {"linux", 0, "systemctl daemon-reload; systemctl enable postern.service; systemctl restart postern.service; systemctl disable --now postern.service"},
		agent:                                 {"darwin", 501, "launchctl bootout gui/501 " + agent + "; launchctl bootstrap gui/501 " + agent + "; launchctl bootout gui/501 " + agent},
		daemon:                                {"darwin", 0, "launchctl bootout system " + daemon + "; launchctl bootstrap system " + daemon + "; launchctl bootout system " + daemon},
	} {
		m := machine{failing: "bootout"}
		defined := m.define(t, tt.system, tt.uid)
		warning, err := defined.Install(t.Context())
		if written, _ := os.ReadFile(m.root + file); err != nil || warning != "" || string(written) != defined.Definition {
			t.Fatalf("%s has %q: %q, %v", file, written, warning, err)
		}
		if err := defined.Uninstall(t.Context()); err != nil || strings.Join(m.ran, "; ") != tt.ran {
			t.Errorf("it ran %q: %v", m.ran, err)
		}
		if err := defined.Uninstall(t.Context()); err == nil || !strings.Contains(err.Error(), "No service") {
			t.Errorf("a second uninstall gave %v", err)
		}
	}
}

func TestPathsStayWhole(t *testing.T) {
	want := `ExecStart=":/opt/my tools/postern" "serve" "--data" "/srv/100%% \"rye\" & $oats\\"` + "\n"
	if unit := new(machine).define(t, "linux", 0).Definition; !strings.Contains(unit, want) {
		t.Errorf("the unit is\n%s", unit)
	}
	var list struct {
		Arguments []string `xml:"dict>array>string"`
	}
	if err := xml.Unmarshal([]byte(new(machine).define(t, "darwin", 0).Definition), &list); err != nil || !slices.Equal(list.Arguments, command) {
		t.Errorf("launchd would run %q: %v", list.Arguments, err)
	}
	if _, err := (autostart.Host{OS: "linux"}).Define("/postern", "a\nExecStartPre=b"); err == nil {
		t.Error("a line break was accepted")
	}
}

func TestOthersDefinitionsAreLeftAlone(t *testing.T) {
	for _, file := range []string{"etc/systemd/system/postern.service", "lib/systemd/system/postern.service"} {
		var m machine
		defined := m.define(t, "linux", 0)
		file = filepath.Join(m.root, file)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte("theirs"), 0o600)); err != nil {
			t.Fatal(err)
		}
		_, refusal := defined.Install(t.Context())
		unremoved := defined.Uninstall(t.Context())
		if kept, _ := os.ReadFile(file); refusal == nil || unremoved == nil || string(kept) != "theirs" || len(m.ran) > 0 {
			t.Errorf("%s has %q after %q: %v, %v", file, kept, m.ran, refusal, unremoved)
		}
	}
}

func TestFailuresAreSaid(t *testing.T) {
	defined := (&machine{failing: "daemon-reload"}).define(t, "linux", 1000)
	_, err := defined.Install(t.Context())
	if _, absent := os.Stat(defined.File); err == nil || absent == nil {
		t.Errorf("with no systemd: %v, and looking for the unit gave %v", err, absent)
	}
	if warning, err := (&machine{failing: "enable-linger"}).define(t, "linux", 1000).Install(t.Context()); err != nil || !strings.Contains(warning, "log out") {
		t.Errorf("with no lingering: %q, %v", warning, err)
	}
}

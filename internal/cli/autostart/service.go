// Package autostart has systemd or launchd keep postern serve running.
package autostart

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"unicode"

	"postern/internal/lib/fault"
)

// Host is the machine, and who installs on it.
type Host struct {
	OS string
	// Root is the top of the file system, and Config the user's folder of configuration.
	Root, Home, Config string
	UID                int
	Run                func(ctx context.Context, command ...string) error
}

// Run is Host.Run on this machine.
func Run(ctx context.Context, command ...string) error {
	output, err := exec.CommandContext(ctx, command[0], command[1:]...).CombinedOutput() //nolint:gosec // the commands are this package's
	if err != nil {
		reason := strings.TrimSpace(fmt.Sprintf("%s (%v)", bytes.TrimSpace(output), err))
		return fault.New(fault.Unavailable, "%s failed: %s.", strings.Join(command, " "), reason)
	}
	return nil
}

// Service is a definition, and the commands that put it into effect.
type Service struct {
	File       string `json:"file"`
	Definition string `json:"definition"`
	// Logs is the command that shows what it has logged.
	Logs string `json:"logs"`

	host Host
	// Each is a list of commands. Those in unload fail when nothing is loaded, so their errors are ignored.
	unload, start, stop [][]string
	// linger is the command that keeps the service running with no one logged in.
	linger []string
	// packaged is where a package's own service would be.
	packaged string
}

// mark is in every definition that Install writes. A file without it is never replaced or removed.
const mark = "Written by postern service install."

// Define makes the service that runs a command.
func (h Host) Define(command ...string) (*Service, error) {
	if strings.ContainsFunc(strings.Join(command, ""), unicode.IsControl) {
		return nil, fault.New(fault.Invalid, "A path has a control character in it, which a service cannot be given. Rename it.")
	}
	switch h.OS {
	case "linux":
		return h.systemd(command), nil
	case "darwin":
		return h.launchd(command), nil
	}
	return nil, fault.New(fault.Invalid,
		"postern service needs systemd or launchd. On this system, have its own scheduler run postern serve at start-up.")
}

// installed reports whether the definition exists. One that Install did not write is an error.
func (s *Service) installed() (bool, error) {
	present, err := os.ReadFile(s.File)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err == nil && !bytes.Contains(present, []byte(mark)) {
		err = fault.New(fault.Conflict,
			"%s was not written by postern service install. Nothing was changed. Edit or remove it yourself.", s.File)
	}
	return true, err
}

// Install writes the definition and starts or restarts the service. A warning means that it runs, but stops at log-out.
func (s *Service) Install(ctx context.Context) (warning string, err error) {
	if _, err := os.Stat(s.packaged); err == nil {
		return "", fault.New(fault.Conflict,
			"The postern package has its own service, %s. Nothing was changed. Run: systemctl enable --now postern", s.packaged)
	}
	existed, err := s.installed()
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(s.File), 0o750); err != nil {
		return "", err
	}
	if err := os.WriteFile(s.File, []byte(s.Definition), 0o644); err != nil { //nolint:gosec // it holds no secret
		return "", err
	}
	_ = s.run(ctx, s.unload)
	if err := s.run(ctx, s.start); err != nil && existed {
		return "", err
	} else if err != nil {
		refusal := fault.New(fault.Unavailable, "%v Nothing was installed; --print shows the definition.", err)
		return "", errors.Join(refusal, os.Remove(s.File))
	}
	if s.linger != nil && s.host.Run(ctx, s.linger...) != nil {
		warning = "It stops when you log out. To keep it running: sudo " + strings.Join(s.linger, " ")
	}
	return warning, nil
}

// Uninstall stops the service and removes its definition.
func (s *Service) Uninstall(ctx context.Context) error {
	if installed, err := s.installed(); err != nil {
		return err
	} else if !installed {
		return fault.New(fault.NotFound, "No service is installed: there is no %s.", s.File)
	}
	_ = s.run(ctx, s.unload)
	if err := s.run(ctx, s.stop); err != nil {
		return err
	}
	return os.Remove(s.File)
}

func (s *Service) run(ctx context.Context, commands [][]string) error {
	for _, command := range commands {
		if err := s.host.Run(ctx, command...); err != nil {
			return err
		}
	}
	return nil
}

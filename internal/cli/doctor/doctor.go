// Package doctor finds what would keep posts from going out, and says how to mend it.
package doctor

import (
	"context"
	"fmt"

	"postern/internal/app"
	"postern/internal/service/folder"
)

// The levels of a finding.
const (
	OK      = "ok"
	Warning = "warning"
	Fault   = "fault"
)

// Finding is one thing that a check saw.
type Finding struct {
	Check   string `json:"check"`
	Level   string `json:"level"`
	Message string `json:"message"`
	Fix     string `json:"fix,omitempty"`
}

// exam collects the findings of the check that is running.
type exam struct {
	*app.App
	ctx      context.Context
	check    string
	findings []Finding
}

func (e *exam) found(level, fix, format string, args ...any) {
	e.findings = append(e.findings, Finding{e.check, level, fmt.Sprintf(format, args...), fix})
}

// Examine runs every check on a data folder. It makes no folder, and publishes nothing.
func Examine(ctx context.Context, config app.Config) []Finding {
	e := &exam{ctx: ctx, check: "data folder"}
	if folder.Lacking(config.Dir) {
		e.found(Fault, "Name the folder with --data, run postern restore FILE, or run postern serve to start a new one.", "%s has no database.", config.Dir)
		return e.findings
	}
	var err error
	if e.App, err = app.Open(ctx, config); err != nil {
		e.found(Fault, "Mend that, and run postern doctor again.", "%v", err)
		return e.findings
	}
	defer e.Close()
	for _, check := range []struct {
		name string
		// run returns what to say if it found nothing amiss.
		run func() (string, error)
	}{
		{"data folder", e.permissions}, {"integrity", e.integrity}, {"free space", e.freeSpace}, {"snapshots", e.snapshots},
		{"publisher", e.publisher}, {"posts", e.posts}, {"alerts", e.alerts},
		{"public_url", e.publicURL}, {"tokens", e.tokens}, {"API versions", e.versions}, {"time zones", e.zones},
	} {
		e.check = check.name
		before := len(e.findings)
		if fine, err := check.run(); err != nil {
			e.found(Fault, "Mend the faults above, and run postern doctor again.", "The check could not be made: %v", err)
		} else if len(e.findings) == before {
			e.found(OK, "", "%s", fine)
		}
	}
	return e.findings
}

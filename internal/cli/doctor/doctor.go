// Package doctor finds what would keep posts from going out, and says how to mend it.
package doctor

import (
	"cmp"
	"context"
	"fmt"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/alerts"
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
	if folder.Lacking(config.Dir) && !folder.LostDatabase(config.Dir) {
		e.found(Fault, "Name the folder with --data, run postern restore FILE, or run postern serve to start a new one.",
			"%s has no database.", config.Dir)
		return e.findings
	}
	var err error
	if e.App, err = app.Open(ctx, config); err != nil {
		e.found(Fault, "Mend that, and run postern doctor again.", "%v", err)
		return e.findings
	}
	defer e.Close()
	e.run("data folder", e.permissions)
	e.run("integrity", e.integrity)
	e.run("free space", e.freeSpace)
	e.run("snapshots", e.snapshots)
	e.run("replaced data", e.replaced)
	e.run("backups", e.backups)
	e.run("publisher", e.publisher)
	e.run("heartbeat", e.heartbeat)
	e.run("posts", e.inEachWorkspace(e.posts, "None is failed, unconfirmed or stuck."))
	e.run("alerts", e.inEachWorkspace(e.alerts, "Someone is told when a post is in trouble."))
	e.run("public_url", e.publicURL)
	e.run("tokens", e.tokens)
	e.run("API versions", e.versions)
	e.run("converters", e.converters)
	e.run("time zones", e.inEachWorkspace(e.zones, "Every zone is a region or UTC."))
	return e.findings
}

// run makes a check, which returns what to say if it found nothing amiss.
func (e *exam) run(name string, look func() (fine string, err error)) {
	e.check = name
	before := len(e.findings)
	if fine, err := look(); err != nil {
		e.found(Fault, "Mend the faults above, and run postern doctor again.", "The check could not be made: %v", err)
	} else if len(e.findings) == before {
		e.found(OK, "", "%s", fine)
	}
}

func (e *exam) inEachWorkspace(look func(db.Workspace) error, fine string) func() (string, error) {
	return func() (string, error) {
		workspaces, err := e.Store.Workspaces()
		for _, workspace := range workspaces {
			err = cmp.Or(err, look(workspace))
		}
		return fine, err
	}
}

// command is one that acts in a workspace.
func (e *exam) command(workspace db.Workspace, arguments string) string {
	return alerts.Command(e.Store.Reader, workspace.ID, arguments)
}

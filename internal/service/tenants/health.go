package tenants

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/service/access"
	"postern/internal/service/alerts"
)

const (
	// Window is how far back the figures reach, in whole hours and the present one.
	Window = 24 * time.Hour
	// A tool that is not called for this long starts afresh.
	healthRetention = 30 * duration.Day
)

// Figures count the calls of the last Window.
type Figures struct {
	Calls int `json:"calls"`
	// Empty counts the calls that showed nothing and were no error.
	Empty  int `json:"empty"`
	Errors int `json:"errors"`
	// P95Ms is of the calls that went to the API, rounded up to two digits. It is 0 with none.
	P95Ms int `json:"p95Ms"`
}

// ToolStatus is how one tool is doing.
type ToolStatus struct {
	Tool
	Figures
	// UnhealthySince is set while almost all of its latest calls are empty or failing.
	UnhealthySince db.Time `json:"unhealthySince"`
}

// Status is a tenant with the figures of its present tools, together and one by one.
type Status struct {
	Tenant
	Label string `json:"label"`
	Figures
	Tools []ToolStatus `json:"tools"`
}

// List returns every tenant, by id.
func (s *Tenants) List() ([]Status, error) {
	rows, err := s.Store.Tenants()
	all := make([]Status, len(rows))
	for i, row := range rows {
		if all[i], err = s.status(row); err != nil {
			return nil, err
		}
	}
	return all, err
}

func (s *Tenants) status(row db.Tenant) (Status, error) {
	t := s.open(row)
	status := Status{Tenant: t, Tools: []ToolStatus{}}
	if t.Manifest == nil {
		return status, nil
	}
	var every []db.TenantCalls
	for _, tool := range (Definition{Manifest: t.Manifest}).Tools() {
		hours, err := s.Store.TenantCalls(t.ID, tool.Name, windowStart())
		if err != nil {
			return Status{}, err
		}
		health, err := s.Store.TenantHealth(t.ID, tool.Name)
		if err != nil {
			return Status{}, err
		}
		every = append(every, hours...)
		status.Tools = append(status.Tools, ToolStatus{tool, figuresOf(hours), health.UnhealthySince})
	}
	status.Label, status.Figures = t.Manifest.Label, figuresOf(every)
	return status, nil
}

func thisHour() db.Time { return db.At(time.Now().Truncate(time.Hour)) }

func windowStart() db.Time { return thisHour().Add(-Window) }

func sum(parts ...db.TenantCalls) db.TenantCalls {
	total := db.TenantCalls{Latencies: map[int]int{}}
	for _, part := range parts {
		total.Calls += part.Calls
		total.Empty += part.Empty
		total.Errors += part.Errors
		for ms, count := range part.Latencies {
			total.Latencies[ms] += count
		}
	}
	return total
}

func figuresOf(hours []db.TenantCalls) Figures {
	total := sum(hours...)
	return Figures{total.Calls, total.Empty, total.Errors, p95(total.Latencies)}
}

func p95(latencies map[int]int) int {
	total, below := 0, 0
	for _, count := range latencies {
		total += count
	}
	for _, ms := range slices.Sorted(maps.Keys(latencies)) {
		below += latencies[ms]
		if 100*below >= 95*total {
			return ms
		}
	}
	return 0
}

// roundedMs rounds up to two digits, which keeps an hour's latencies to a few hundred counts.
func roundedMs(took time.Duration) int {
	unit := time.Millisecond
	for took > 100*unit {
		unit *= 10
	}
	return int(max(unit, (took + unit - 1).Truncate(unit)).Milliseconds())
}

// Sweep deletes the figures that are no longer shown.
func (s *Tenants) Sweep(ctx context.Context) error {
	return errors.Join(
		s.Store.SweepOld(ctx, db.OldTenantCalls, windowStart()),
		s.Store.SweepOld(ctx, db.OldTenantHealth, db.Now().Add(-healthRetention)),
	)
}

// The letters of db.TenantHealth.Latest.
const (
	gaveData = "d"
	wasEmpty = "e"
	failed   = "f"
)

// Of the calls judged, how few with data make a tool unhealthy, and how many
// make it well again. The gap keeps a tool near the line from alerting twice.
const (
	judged      = 20
	unhealthyAt = 2
	recoveredAt = 10
)

// judge adds calls to a tool's health, and alerts if that turns it unhealthy.
func judge(tx *db.Tx, of toolKey, calls []byte, lastError string) error {
	health, err := tx.TenantHealth(of.tenant, of.tool)
	if err != nil {
		return err
	}
	health.CalledAt = db.Now()
	var turned string // the latest calls at the moment that it turned unhealthy
	for _, letter := range calls {
		health.Latest = health.Latest[max(0, len(health.Latest)-judged+1):] + string(letter)
		switch good := strings.Count(health.Latest, gaveData); {
		case good >= recoveredAt:
			health.UnhealthySince = 0
		case good <= unhealthyAt && len(health.Latest) == judged && health.UnhealthySince == 0:
			health.UnhealthySince, turned = health.CalledAt, health.Latest
		}
	}
	if err := db.Put(tx, health); err != nil || turned == "" {
		return err
	}
	workspace, err := access.FindWorkspace(tx.Reader, access.DefaultWorkspace)
	if err != nil {
		return err
	}
	words := fmt.Sprintf("Of the last %d calls of %s for the tenant %q, %d were empty and %d failed.",
		judged, of.tool, of.tenant, strings.Count(turned, wasEmpty), strings.Count(turned, failed))
	if lastError != "" {
		words += " The last error: " + lastError
	}
	return alerts.Emit(tx, alerts.Event{
		WorkspaceID: workspace.ID, Type: alerts.TenantUnhealthy,
		Data:  alerts.Data{Tenant: of.tenant, Tool: of.tool, ErrorMessage: lastError},
		Alert: fmt.Sprintf("%s\nTo see why, add the tool's arguments to: postern manifests test %q %s", words, of.tenant, of.tool),
	})
}

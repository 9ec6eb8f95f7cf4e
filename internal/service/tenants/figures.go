package tenants

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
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
		if all[i], err = s.status(s.open(row)); err != nil {
			return nil, err
		}
	}
	return all, err
}

// status adds a tenant's figures.
func (s *Tenants) status(t Tenant) (Status, error) {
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

// roundedMs rounds up to two digits, which keeps an hour's latencies to a few hundred counts.
func roundedMs(took time.Duration) int {
	unit := time.Millisecond
	for took > 100*unit {
		unit *= 10
	}
	return int(max(unit, (took + unit - 1).Truncate(unit)).Milliseconds())
}

func p95(latencies map[int]int) int {
	total, below := 0, 0
	for _, count := range latencies {
		total += count
	}
	for _, ms := range slices.Sorted(maps.Keys(latencies)) {
		if below += latencies[ms]; 100*below >= 95*total {
			return ms
		}
	}
	return 0
}

// Sweep deletes the figures that are no longer shown.
func (s *Tenants) Sweep(ctx context.Context) error {
	return errors.Join(
		s.Store.Sweep(ctx, func(tx *db.Tx) (int, error) { return tx.SweepTenantCalls(windowStart()) }),
		s.Store.Sweep(ctx, func(tx *db.Tx) (int, error) { return tx.SweepTenantHealth(db.Now().Add(-healthRetention)) }),
	)
}

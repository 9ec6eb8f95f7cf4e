// Package prometheus writes a folder's metrics in Prometheus's text format. All
// are read from the database when asked for, so a call pays nothing for them.
package prometheus

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/audit"
)

// The upper bounds of the latency histogram, in milliseconds.
var bounds = [...]int64{1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10000, 30000}

// Metrics counts the calls of every process on the folder, from when it was made.
type Metrics struct {
	app     *app.App
	version string

	mu sync.Mutex
	// counted is the id of the last audit row that is in the totals.
	counted      int64
	calls        map[string]int64
	within       [len(bounds)]int64
	count, sumMS int64
}

// New starts the counters at zero.
func New(c *app.App, version string) *Metrics {
	m := &Metrics{app: c, version: version, calls: map[string]int64{}}
	m.counted, _ = c.Store.LastAuditID() // failing that, the counters start from the log's beginning
	// A rate misses the first call of a series that had no zero before it.
	for _, status := range audit.Statuses {
		m.calls[callLabels("http", status)] = 0
	}
	return m
}

func callLabels(transport, status string) string {
	return fmt.Sprintf("{transport=%q,status=%q}", transport, status)
}

// page is the text so far. Labels hold only Postern's own words, which Go and Prometheus quote alike.
type page struct {
	bytes.Buffer
	name string
}

func (p *page) begin(name, kind, help string) {
	p.name = "postern_" + name
	fmt.Fprintf(p, "# HELP %s %s\n# TYPE %[1]s %[3]s\n", p.name, help, kind)
}

func (p *page) sample(suffix string, value any) { fmt.Fprintf(p, "%s%s %v\n", p.name, suffix, value) }

func (p *page) gauge(name, help string, value any) {
	p.begin(name, "gauge", help)
	p.sample("", value)
}

// Text is the answer to a scrape.
func (m *Metrics) Text() ([]byte, error) {
	var p page
	p.begin("build_info", "gauge", "The version that is running.")
	p.sample(fmt.Sprintf("{version=%q}", m.version), 1)
	p.gauge("tick_age_seconds", "Time since the last tick.", m.app.Health.SinceTick().Seconds())
	err := errors.Join(m.writeCalls(&p), m.writePosts(&p), m.writeFolder(&p))
	return p.Bytes(), err
}

func (m *Metrics) writeCalls(p *page) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	last, err := m.app.Store.LastAuditID()
	if err != nil {
		return err
	}
	groups, err := m.app.Store.CountCalls(m.counted, last)
	if err != nil {
		return err
	}
	m.counted = last
	for _, group := range groups {
		m.calls[callLabels(group.Transport, group.Status)] += group.Calls
		m.count += group.Calls
		m.sumMS += group.Calls * group.LatencyMS
		for i, bound := range bounds {
			// Latencies are rounded down, so one equal to a bound was over it.
			if group.LatencyMS < bound {
				m.within[i] += group.Calls
			}
		}
	}
	p.begin("calls_total", "counter", "Calls in the audit log.")
	for _, labels := range slices.Sorted(maps.Keys(m.calls)) {
		p.sample(labels, m.calls[labels])
	}
	p.begin("call_duration_seconds", "histogram", "Time from a call's arrival to its audit row.")
	for i, bound := range bounds {
		p.sample(fmt.Sprintf(`_bucket{le="%g"}`, seconds(bound)), m.within[i])
	}
	p.sample(`_bucket{le="+Inf"}`, m.count)
	p.sample("_sum", seconds(m.sumMS))
	p.sample("_count", m.count)
	return nil
}

func seconds(milliseconds int64) float64 { return float64(milliseconds) / 1000 }

func (m *Metrics) writePosts(p *page) error {
	store, now := m.app.Store, db.Now()
	counts, countsErr := store.CountUnfinished()
	backlog, backlogErr := store.Backlog()
	worst, worstErr := store.WorstLateness(now.Add(-time.Hour))
	p.begin("posts", "gauge", "Posts that wait for the publisher or for a person.")
	for _, count := range counts {
		p.sample(fmt.Sprintf("{status=%q,network=%q}", count.Status, count.Network), count.Posts)
	}
	if backlog.Posts == 0 {
		backlog.Oldest = now
	}
	p.gauge("posts_due", "Posts whose time has come and of which nothing has gone out.", backlog.Posts)
	p.gauge("due_lateness_seconds", "How far the oldest of those is past its time.", max(now.Sub(backlog.Oldest), 0).Seconds())
	p.gauge("sent_lateness_seconds", "The longest that a post sent in the last hour came after its time.", seconds(worst))
	return errors.Join(countsErr, backlogErr, worstErr)
}

func (m *Metrics) writeFolder(p *page) error {
	accounts, accountsErr := m.app.Store.ConnectedAccounts()
	free, freeErr := m.app.FreeBytes()
	values, err := m.app.Settings.For(m.app.Store.Reader, db.FolderScope)
	if err = errors.Join(err, accountsErr, freeErr); err != nil {
		return err
	}
	paused := 0
	if values.Paused {
		paused = 1
	}
	p.gauge("paused", "1 while publishing is paused in every workspace.", paused)
	unavailable := slices.DeleteFunc(accounts, db.Account.Available)
	p.gauge("accounts_to_reconnect", "Accounts that a person must connect again.", len(unavailable))
	p.gauge("disk_free_bytes", "Room left on the data folder's disk.", free)
	return nil
}

package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// report is the rows of the tables.
type report struct {
	targets, loads, tools, others [][]string
}

func (r *report) empty() bool { return len(r.targets)+len(r.loads)+len(r.tools)+len(r.others) == 0 }

func (r *report) addTarget(name, measured, target string, met bool) {
	verdict := "**missed**"
	if met {
		verdict = "met"
	}
	progress("%s: %s", name, measured)
	r.targets = append(r.targets, []string{strings.TrimPrefix(name, "target/"), measured, target, verdict})
}

func (r *report) addLoad(w *workload) {
	m := w.middle()
	r.loads = append(r.loads, []string{
		strings.TrimPrefix(w.name, "target/"), humanize.Comma(int64(m.rate)), percent((w.rounds[len(w.rounds)-1].rate - w.rounds[0].rate) / m.rate),
		humanize.Comma(m.cpu.Microseconds()), ms(m.p99), percent(m.busy), percent(m.loadBusy),
	})
}

func (r *report) markdown() string {
	return table("Targets", r.targets, "Work", "Measured", "Target", "Result") +
		table("Under load", r.loads, "Work", "Calls/s", "Spread", "CPU µs per call", "p99", "Server's core", "Load's core") +
		table("Tools", r.tools, slices.Concat([]string{"Tool"}, interfaces)...) +
		table("Commands and pages", r.others, "Work", "Time")
}

func table(title string, rows [][]string, header ...string) string {
	if len(rows) == 0 {
		return ""
	}
	lines := []string{"### " + title, ""}
	for _, row := range slices.Concat([][]string{header, slices.Repeat([]string{"---"}, len(header))}, rows) {
		lines = append(lines, "| "+strings.Join(row, " | ")+" |")
	}
	return strings.Join(lines, "\n") + "\n\n"
}

func ms(d time.Duration) string {
	if d.Abs() >= 10*time.Millisecond {
		return humanize.Comma(d.Round(time.Millisecond).Milliseconds()) + " ms"
	}
	return fmt.Sprintf("%.2f ms", d.Seconds()*1000)
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", share*100) }

func ratio(a, b time.Duration) float64 { return float64(a) / float64(b) }

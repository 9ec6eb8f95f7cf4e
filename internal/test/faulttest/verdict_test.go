//go:build outside && linux

package faulttest

import (
	"database/sql"
	"path/filepath"
	"strings"
	"testing"
)

// query reads a data folder's database as any other program would, and returns its rows of text.
func query(t *testing.T, dir, statement string) (table [][]string) {
	t.Helper()
	database, err := sql.Open("sqlite", "file:"+filepath.Join(dir, "postern.db")+"?mode=ro&_busy_timeout=15000")
	check(t, err)
	defer database.Close()
	rows, err := database.Query(statement)
	check(t, err)
	defer rows.Close()
	columns, err := rows.Columns()
	check(t, err)
	for rows.Next() {
		row, cells := make([]string, len(columns)), make([]any, len(columns))
		for at := range row {
			cells[at] = &row[at]
		}
		check(t, rows.Scan(cells...))
		table = append(table, row)
	}
	check(t, rows.Err())
	return table
}

// stillAwaited is in the error of a post whose request may arrive late. That wait is too long for a test on the real clock.
const stillAwaited = "may still arrive"

func (i *install) awaitEmptyQueue() {
	i.t.Helper()
	const unfinished = `SELECT id FROM posts WHERE next_at > 0 AND NOT (network = 'mastodon' AND error LIKE '%` + stillAwaited + `%') LIMIT 1`
	eventually(i.t, "the queue is empty", func() bool { return len(query(i.t, i.dir, unfinished)) == 0 })
}

// tally counts posts by how they ended.
type tally struct{ posted, unconfirmed, unconfirmedButLive, awaited, missed, cancelled int }

// judge holds the history against what the networks published. The database
// must be intact and hold each acknowledged text exactly once. No text may be
// public twice, and a post's status must be the truth about it.
func (n *networks) judge(t *testing.T, dir string, acknowledged []string) (count tally) {
	t.Helper()
	if verdict := query(t, dir, `PRAGMA integrity_check`); verdict[0][0] != "ok" {
		t.Errorf("the database is damaged: %v", verdict)
	}
	stored := map[string]int{}
	for _, row := range query(t, dir, `SELECT text, network, status, error FROM posts`) {
		text, network, status, reason := row[0], row[1], row[2], row[3]
		stored[text]++
		switch copies := n.copiesOf(text); {
		case status == "posted" && copies == 1:
			count.posted++
		case status == "unconfirmed" && copies <= 1 && (network == "discord" || strings.Contains(reason, "clock")):
			count.unconfirmed++
			count.unconfirmedButLive += copies
		case status == "processing" && copies <= 1 && network == "mastodon" && strings.Contains(reason, stillAwaited):
			count.awaited++
		case status == "failed" && copies == 0 && strings.HasPrefix(reason, "missed"):
			count.missed++
		case status == "cancelled" && copies == 0:
			count.cancelled++
		default:
			t.Errorf("%q is %s and was published to %s %d times. %s", text, status, network, copies, reason)
		}
	}
	for _, text := range acknowledged {
		if stored[text] != 1 {
			t.Errorf("%q was acknowledged and is stored %d times", text, stored[text])
		}
	}
	if len(stored) != len(acknowledged) {
		t.Errorf("%d posts are stored, and %d were acknowledged", len(stored), len(acknowledged))
	}
	return count
}

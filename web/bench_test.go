package web_test

import (
	"database/sql"
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"postern/db"
)

// addMillion copies a post and an audit row a million times each, a minute
// apart and ending 100 days ahead. Going through Postern would take many minutes.
func addMillion(b *testing.B, s *site, postID string) {
	database, err := sql.Open("sqlite", "file:"+filepath.Join(s.Dir, "postern.db")+"?_pragma=synchronous(OFF)&_pragma=cache_size(-1000000)")
	if err != nil {
		b.Fatal(err)
	}
	defer database.Close()
	copyRow := func(table, which string, changes map[string]string) {
		var names string
		if err := database.QueryRow(`SELECT group_concat(name) FROM pragma_table_info(?) WHERE NOT pk`, table).Scan(&names); err != nil {
			b.Fatal(err)
		}
		values := strings.Split(names, ",")
		for i, name := range values {
			if changed, has := changes[name]; has {
				values[i] = changed
			}
		}
		_, err := database.Exec(`WITH RECURSIVE n(i, at) AS (SELECT 0, ?1 UNION ALL SELECT i + 1, at + 60000 FROM n LIMIT 1000000)
			INSERT INTO `+table+` (`+names+`) SELECT `+strings.Join(values, ",")+` FROM n CROSS JOIN (SELECT * FROM `+table+` WHERE `+which+` LIMIT 1)`,
			int64(db.Now().Add(-856_000*time.Minute)))
		if err != nil {
			b.Fatal(err)
		}
	}
	past := fmt.Sprintf("at < %d", db.Now())
	copyRow("posts", "id = '"+postID+"'", map[string]string{
		"id": "printf('p%035d', i)", "scheduled_at": "at", "fingerprint": "i",
		"batch_id": "printf('b%d', i / 10)", "author": "printf('a%d', i % 7)", "text": "text || ' ' || text || ' ' || text || ' ' || i",
		"status":  "CASE WHEN i % 50 = 0 THEN 'draft' WHEN i % 50 = 1 THEN 'cancelled' WHEN NOT " + past + " THEN 'scheduled' WHEN i % 50 = 2 THEN 'failed' ELSE 'posted' END",
		"sent_at": "iif(i % 50 > 2 AND " + past + ", at, 0)",
	})
	copyRow("audit", "tool = 'schedule_post'", map[string]string{"created_at": "at"})
}

// BenchmarkPages opens each page over a million posts and a million audit rows.
func BenchmarkPages(b *testing.B) {
	s := newSite(b)
	m := s.fillMonth("")
	addMillion(b, s, m.posted)
	operator, nothing := s.operator(), s.Practice()
	paths := append(m.everyPage(),
		home+"/posts?q=a+text+that+is+nowhere", home+"/posts?q=e", home+"/posts?account="+nothing, home+"/posts?view=posted&q=zz",
		home+fmt.Sprintf("/posts?after=p%035d", 400_000), home+"/calendar?account="+nothing,
		home+"/audit?tool=nowhere", home+"/audit?status=denied&after=500000", "/server/audit?key=nobody")
	ids := regexp.MustCompile(`[\da-f-]{36}`)
	for _, path := range paths {
		b.Run(ids.ReplaceAllString(strings.TrimPrefix(path, "/"), "ID"), func(b *testing.B) {
			for b.Loop() {
				operator.get(path).is(http.StatusOK)
			}
		})
	}
	for name, by := range map[string]db.PostFilter{
		"batch": {BatchID: "b50000"}, "author": {Author: "a3"}, "no such author": {Author: "nobody"},
		"account": {AccountID: nothing}, "history": {Sent: true, NewestFirst: true},
	} {
		by.Scope, by.Limit = db.Scope{WorkspaceID: s.Workspace().ID}, 100
		b.Run("list by "+name, func(b *testing.B) {
			for b.Loop() {
				if _, err := s.Store.Posts(by); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

package db

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// smallTables grow only with what people set up. Any other table, a new one included, counts as growing.
var smallTables = []string{
	"account_invitations", "accounts", "folder", "holdings", "keys", "logins", "members", "figures_waits", "settings", "slots", "storage", "tenants", "token_checks", "users", "webhooks", "workspaces",
	"post_index_counts", "post_index_progress", "post_index_stale",
}

// wholeFiles are left out, with the reason.
var wholeFiles = map[string]string{
	"file.go":  "a backup or a check reads the whole database",
	"owned.go": "an export or an erasure reads all that a workspace has",
}

const skippedScan = "it looks for orphans of a foreign key, which SQLite does only while one is violated"

// deliberate has, by method and finding, why the work is bounded or is meant to be whole.
var deliberate = map[string]string{
	"Audit scans a workspace's audit":                   "it stops after a page, with no filter",
	"Audit scans audit":                                 "it stops after a page, with no filter",
	"Audit sorts audit":                                 "each kind of row is read in order, and left once the page is full",
	"CountUnfinished sorts a subquery":                  "only the posts that are not indexed yet",
	"Clients scans oauth_clients":                       "it lists them all, and bare registrations are swept",
	"CountCapped scans a workspace's repeats":           "a workspace has at most 200",
	"CountCalls sorts audit":                            "only the rows since the last scrape",
	"PostsWithMediaDue sorts a subquery":                "only those that will soon be due, all of which it returns",
	"DuePosts sorts a subquery":                         "only those that are due, all of which it returns",
	"DeclinedLike scans a workspace's declined_content": "it reads the first row only",
	"FirstQueuedOccurrence sorts posts":                 "one repeat's queued posts, of which there is nearly always one",
	"FreshestDelivery sorts deliveries":                 "one webhook's due rows, keeping one",
	"IDsEnding scans posts":                             "a person's short id: it reads only the index, from the newest to the first that fits",
	"ListGrant scans a workspace's grants":              "it lists them all, and a person makes each",
	"ListGrant sorts grants":                            "it lists them all, and a person makes each",
	"ListMedia scans a workspace's media":               "from the newest until its page is full; only a search reads on, and the storage limit bounds that",
	"MakeDeliveriesDue reads next_at from 0":            "one webhook's pending rows, most of which it changes",
	"OriginalsLike scans a workspace's originals":       "it reads the first row only",
	"PendingLike sorts deliveries":                      "one webhook's pending rows of a type, which the message then finishes",
	"QueuedPosts sorts posts":                           "one network's queue, all of which it returns, when the cap is set",
	"PostsThatLeft scans posts":                         "once, in a restore",
	"RemovedPosts scans posts":                          "once, in a restore",
	"PostsBeingTakenDown scans amendments":              "once, in a restore",
	"PendingNotices scans notices":                      "the index holds only the pending ones",
	"Posts sorts posts":                                 "each status is read in order, and left once the page is full",
	"PutAccount scans a workspace's posts":              skippedScan,
	"PutAccount scans repeats":                          skippedScan,
	"PutWorkspace scans a workspace's grants":           skippedScan,
	"PutWorkspace scans a workspace's media":            skippedScan,
	"Credentials sorts grants":                          "it lists them all, and a person makes each",
	"Credentials scans a workspace's grants":            "it lists them all, and a person makes each",
	"Repeats scans a workspace's repeats":               "a workspace has at most 200",
	"Repeats sorts repeats":                             "a workspace has at most 200",
	"StoredFiles scans media":                           "backup, restore, export and doctor need every file",
	"DeleteOld scans a workspace's repeats":             "only for a grant that is long dead, and repeats are limited",
	"DeleteOld scans audit":                             "it stops after a batch",
	"PostGains sorts figures":                           "a ranking must see the whole of its period",
	"UnfinishedPosts scans posts":                       "once, in a restore",
	"UnfinishedPosts sorts posts":                       "once, in a restore",
	"Sessions scans a workspace's sessions":             "it stops after a page, with no filter",
	"LastAdmission scans a workspace's audit":           "once, in a restore",
	"RevokedAgents scans grants":                        "once, in a restore",
	"Witnessed scans audit":                             "it reads the first row only",
	"Sessions scans sessions":                           "it stops after a page, with no filter",
}

func TestNoStatementScansOrSortsAGrowingTable(t *testing.T) {
	r := recordStatements(t)
	seen := map[string]bool{}
	for _, s := range r.statements {
		plan := r.plan(s.query)
		for _, finding := range r.findings(s.query, plan) {
			name := s.method + " " + finding
			if !seen[name] && deliberate[name] == "" {
				t.Errorf("%s. Mend it, or give a reason in deliberate.\n%s\n%v", name, s.query, plan)
			}
			seen[name] = true
		}
	}
	for name := range deliberate {
		if !seen[name] {
			t.Errorf("%q is no longer so. Remove its entry.", name)
		}
	}
}

// SQLite plans such a statement again at each call, to see whether the value suits an index.
func TestNoStatementBindsABarePatternOrLimit(t *testing.T) {
	bare := regexp.MustCompile(`(LIKE|GLOB|LIMIT) \?`)
	for _, s := range recordStatements(t).statements {
		if found := bare.FindString(s.query); found != "" {
			t.Errorf("%s has %q. Write +? in it.", s.method, found)
		}
	}
}

func TestPlansAreReadRightly(t *testing.T) {
	r := newRecorder(t)
	for query, want := range map[string]string{
		`SELECT text FROM posts WHERE id = ?`:                                            "",
		`SELECT name FROM users ORDER BY created_at`:                                     "",
		`SELECT id FROM posts WHERE text = ?`:                                            "scans posts",
		`SELECT p.id FROM users CROSS JOIN posts AS p ON p.text = users.name`:            "scans posts",
		`DELETE FROM audit WHERE tool = ?`:                                               "scans audit",
		`SELECT id FROM audit WHERE workspace_id = ? AND tool = ?`:                       "scans a workspace's audit",
		`SELECT id FROM deliveries WHERE webhook_id = ? AND next_at > ? AND next_at > 0`: "",
		`SELECT id FROM deliveries WHERE webhook_id = ? AND next_at > 0 AND next_at > ?`: "reads next_at from 0",
		`SELECT id FROM posts WHERE fingerprint = ? ORDER BY text`:                       "sorts posts",
	} {
		if got := strings.Join(r.findings(query, r.plan(query)), ", "); got != want {
			t.Errorf("%s: found %q, want %q", query, got, want)
		}
	}
}

// step is a line of EXPLAIN QUERY PLAN.
type step struct {
	parent int
	detail string
}

func (s step) String() string { return s.detail + ";" }

func (r *recorder) plan(query string) (plan []step) {
	var s step
	r.each("EXPLAIN QUERY PLAN "+query, []any{new(int), &s.parent, new(int), &s.detail}, func() { plan = append(plan, s) })
	return plan
}

var (
	loop     = regexp.MustCompile(`^(SCAN|SEARCH) (\S+)`)
	fromZero = regexp.MustCompile(`(\w+) > 0\b`)
)

func (r *recorder) findings(query string, plan []step) (found []string) {
	// What a sorter is fed by: the outermost loop beside it.
	outermost := map[int]string{}
	grows := false
	for _, s := range plan {
		match := loop.FindStringSubmatch(s.detail)
		if match == nil {
			continue
		}
		table := r.tableCalled(match[2], query)
		outermost[s.parent] = cmp.Or(outermost[s.parent], table, "a subquery")
		// A plan calls every use of a full-text index a scan.
		if table == "" || slices.Contains(smallTables, table) || strings.Contains(s.detail, "VIRTUAL TABLE") {
			continue
		}
		grows = true
		switch {
		case match[1] == "SCAN", strings.Contains(s.detail, "AUTOMATIC"), strings.Contains(s.detail, "ANY("):
			found = append(found, "scans "+table)
		// Most folders have one workspace, and many have one account.
		case strings.Contains(s.detail, "(workspace_id=?)"), strings.Contains(s.detail, "posts_by_account (account_id=?)"):
			found = append(found, "scans a workspace's "+table)
		}
	}
	// Of two lower bounds SQLite seeks to the first, and the plan does not say which that is.
	for _, at := range fromZero.FindAllStringSubmatchIndex(query, -1) {
		column := query[at[2]:at[3]]
		rest, _, _ := strings.Cut(query[at[1]:], "SELECT")
		if grows && strings.Contains(rest, column+" >") {
			found = append(found, "reads "+column+" from 0")
		}
	}
	for _, s := range plan {
		if grows && strings.Contains(s.detail, "TEMP B-TREE") {
			found = append(found, "sorts "+cmp.Or(outermost[s.parent], "a subquery"))
		}
	}
	return found
}

// tableCalled resolves a name or an alias. It gives "" for a subquery.
func (r *recorder) tableCalled(name, query string) string {
	if slices.Contains(r.tables, name) {
		return name
	}
	words := strings.Fields(strings.NewReplacer(" AS ", " ", ",", " ", ")", " ").Replace(query))
	for i := 1; i < len(words); i++ {
		if words[i] == name && slices.Contains(r.tables, words[i-1]) {
			return words[i-1]
		}
	}
	return ""
}

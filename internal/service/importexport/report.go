package importexport

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"postern/db"
	"postern/internal/lib/phrase"
	"postern/internal/service/accounts"
	"postern/internal/service/importexport/sheet"
)

// What becomes of a row, for one account.
const (
	Scheduled = "scheduled"
	// Queued is a row with no time that takes a slot.
	Queued = "queued"
	Draft  = "draft"
	// Present is a row that is a post already.
	Present = "present"
	// Ended is a row whose status says that it is not to be sent.
	Ended   = "ended"
	Invalid = "invalid"
)

// Report is what an import did, or with Stored false would do.
type Report struct {
	Stored  bool   `json:"stored"`
	BatchID string `json:"batch_id,omitempty"`
	// Counts has the number of posts with each outcome.
	Counts   map[string]int `json:"counts"`
	Problems []Remark       `json:"problems"`
	Notes    []Remark       `json:"notes"`
	Posts    []Post         `json:"posts"`
}

// Post is a row, for one account.
type Post struct {
	Row         int     `json:"row"`
	Outcome     string  `json:"outcome"`
	ID          string  `json:"id,omitempty"`
	AccountID   string  `json:"social_account_id,omitempty"`
	ScheduledAt db.Time `json:"scheduled_at"`
	Description string  `json:"description"`
	Files       int     `json:"files,omitempty"`
}

// Remark is something to say of some rows, or with none of the whole file.
type Remark struct {
	Rows    []int  `json:"rows,omitempty"`
	Message string `json:"message"`
}

const maxRanges = 12

func (r Remark) String() string {
	if len(r.Rows) == 0 {
		return r.Message
	} else if len(r.Rows) == 1 {
		return fmt.Sprintf("Row %d: %s", r.Rows[0], r.Message)
	}
	var ranges []string
	for first := 0; first < len(r.Rows); {
		if len(ranges) == maxRanges {
			return fmt.Sprintf("Rows %s and %d more: %s", strings.Join(ranges, ", "), len(r.Rows)-first, r.Message)
		}
		end := first + 1
		for end < len(r.Rows) && r.Rows[end] == r.Rows[end-1]+1 {
			end++
		}
		text := strconv.Itoa(r.Rows[first])
		if end-first > 1 {
			text += "-" + strconv.Itoa(r.Rows[end-1])
		}
		ranges, first = append(ranges, text), end
	}
	return "Rows " + strings.Join(ranges, ", ") + ": " + r.Message
}

// New counts the posts that are, or would be, added.
func (r *Report) New() int { return r.Counts[Scheduled] + r.Counts[Queued] + r.Counts[Draft] }

// Summary says what came of it.
func (r *Report) Summary() string {
	var parts []string
	for _, outcome := range [][2]string{
		{Scheduled, "scheduled"}, {Queued, "in the next free slots"}, {Draft, "as drafts"},
		{Present, "already there"}, {Ended, "left out for their status"}, {Invalid, "with problems"},
	} {
		if count := r.Counts[outcome[0]]; count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, outcome[1]))
		}
	}
	start := "Nothing was imported. The file's posts: "
	if r.Stored {
		start = fmt.Sprintf("Imported %d of the file's posts: ", r.New())
	}
	return start + strings.Join(parts, ", ") + "."
}

// remarks gathers the rows that each message is about.
type remarks map[string][]int

func (all remarks) add(row int, messages ...string) {
	for _, message := range messages {
		all[message] = append(all[message], row)
	}
}

func (all remarks) list() []Remark {
	list := []Remark{}
	for message, rows := range all {
		slices.Sort(rows)
		list = append(list, Remark{slices.Compact(rows), message})
	}
	slices.SortFunc(list, func(a, b Remark) int { return cmp.Or(a.Rows[0]-b.Rows[0], strings.Compare(a.Message, b.Message)) })
	return list
}

func (im *importer) report(read *sheet.Sheet, stored bool) *Report {
	report := &Report{Stored: stored, Counts: map[string]int{}, Problems: im.problems.list(), Notes: []Remark{}}
	for _, e := range im.entries {
		post := Post{Row: e.row.Number, Outcome: e.outcome, AccountID: e.account.ID, Description: e.content.Text, Files: len(e.content.Media)}
		if e.outcome == "" {
			post.Outcome, post.ScheduledAt = im.outcome(e), e.proposal.Post.ScheduledAt
			if stored {
				post.ID, report.BatchID = e.proposal.Post.ID, im.batchID
			}
		}
		report.Posts = append(report.Posts, post)
		report.Counts[post.Outcome]++
	}
	for _, note := range read.Notes {
		report.Notes = append(report.Notes, Remark{Message: note})
	}
	report.Notes = append(report.Notes, im.notes.list()...)
	return report
}

// outcome says what an admitted entry became, and notes what its row did not ask for.
func (im *importer) outcome(e *entry) string {
	im.notes.add(e.row.Number, phrase.Each(e.proposal.Notes, im.audience)...)
	switch {
	case e.proposal.Post.Slotted:
		im.notes.add(e.row.Number, "With no time, a row takes the next free slot of "+accounts.Describe(*e.account)+".")
		return Queued
	case !e.proposal.Draft:
		return Scheduled
	case !e.row.Draft:
		im.notes.add(e.row.Number, "With no time, a row becomes a draft, since "+accounts.Describe(*e.account)+" has no queue slots.")
	}
	return Draft
}

package importexport

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"postern/db"
	"postern/internal/lib/phrase"
	"postern/internal/service/accounts"
	"postern/internal/service/importexport/sheet"
	"postern/internal/service/posts"
)

// What becomes of a row, for one account.
const (
	Scheduled = "scheduled"
	// Queued is a row with no time that takes a slot.
	Queued = "queued"
	Draft  = "draft"
	// ToApprove is a draft that no agent can release.
	ToApprove = "awaiting_approval"
	// Present is a row that is a post already.
	Present = "present"
	// Cancelled is a row whose post was cancelled, and stays so.
	Cancelled = "cancelled"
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
	sheet.Outline
}

// Post is a row, for one account.
type Post struct {
	Row         int     `json:"row"`
	Outcome     string  `json:"outcome"`
	ID          string  `json:"id,omitempty"`
	AccountID   string  `json:"social_account_id,omitempty"`
	ScheduledAt db.Time `json:"scheduled_at"`
	// Status is that of the post which the row had already.
	Status db.Status `json:"status,omitempty"`
	// Description is the start of its text.
	Description string `json:"description"`
	Files       int    `json:"files,omitempty"`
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
func (r *Report) New() int {
	return r.Counts[Scheduled] + r.Counts[Queued] + r.Counts[Draft] + r.Counts[ToApprove]
}

// Summary says what came of it.
func (r *Report) Summary() string {
	added, others := []string{Scheduled, Queued, Draft, ToApprove}, []string{Present, Cancelled, Ended, Invalid}
	switch notAdded := r.count(others); {
	case !r.Stored:
		return "Nothing was imported. The file's posts would be: " + r.count(slices.Concat(added, others)) + "."
	case r.New() == 0:
		return "Imported 0 of the file's posts: " + notAdded + "."
	case notAdded == "":
		return fmt.Sprintf("Imported %d of the file's posts: %s.", r.New(), r.count(added))
	default:
		return fmt.Sprintf("Imported %d of the file's posts: %s. Not imported: %s.", r.New(), r.count(added), notAdded)
	}
}

var outcomeWords = map[string]string{
	Scheduled: "scheduled", Queued: "in the next free slots", Draft: "as drafts", ToApprove: "awaiting approval",
	Present: "already there", Cancelled: "cancelled earlier", Ended: "left out by status", Invalid: "with problems",
}

// count words how many posts have each of some outcomes.
func (r *Report) count(outcomes []string) string {
	var parts []string
	for _, outcome := range outcomes {
		if count := r.Counts[outcome]; count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, outcomeWords[outcome]))
		}
	}
	return strings.Join(parts, ", ")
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

func (im *importer) report(stored bool) *Report {
	report := &Report{
		Stored: stored, Counts: map[string]int{}, Problems: im.problems.list(), Notes: []Remark{},
		Posts: make([]Post, 0, len(im.entries)), Outline: im.sheet.Outline,
	}
	for _, e := range im.entries {
		post := Post{Row: e.number, Outcome: e.outcome, AccountID: e.account.ID, Description: e.excerpt, Files: e.files}
		switch e.outcome {
		case "":
			post.Outcome, post.ScheduledAt = e.foreseen, e.scheduledAt
			if stored {
				post.ID, report.BatchID = e.postID, im.batchID
			}
			if e.key.at != 0 {
				im.notes.add(e.number, "The row's post for another time was cancelled, and a new one takes its place.")
			}
		case Cancelled:
			im.notes.add(e.number, cancelledNote)
			fallthrough
		case Present:
			post.ID, post.Status, post.ScheduledAt = e.postID, e.status, e.scheduledAt
		}
		report.Posts = append(report.Posts, post)
		report.Counts[post.Outcome]++
	}
	for _, batch := range slices.Sorted(maps.Keys(im.misread)) {
		report.Problems = append(report.Problems, Remark{Message: redoBatch(batch).For(im.audience)})
	}
	for _, note := range slices.Concat(im.sheet.Notes, im.ofFile) {
		report.Notes = append(report.Notes, Remark{Message: note})
	}
	if stated := im.stated.zone + im.stated.offset; stated != "" {
		report.Notes = append(report.Notes, Remark{Message: "Times are read in " + stated + ", as the header says."})
	}
	report.Notes = append(report.Notes, im.notes.list()...)
	return report
}

// foresee records what an admitted entry becomes, and notes what its row did not ask for.
func (im *importer) foresee(e *entry, proposal *posts.Proposal) {
	post, account := &proposal.Post, accounts.Describe(*e.account)
	e.scheduledAt = post.ScheduledAt
	im.notes.add(e.number, phrase.Each(proposal.Notes, im.audience)...)
	if post.Slotted {
		im.notes.add(e.number, "With no time, a row takes the next free slot of "+account+".")
	} else if proposal.Draft && !e.draft {
		im.notes.add(e.number, "With no time, a row becomes a draft, since "+account+" has no queue slots.")
	}
	switch {
	case post.NeedsApproval:
		e.foreseen = ToApprove
		im.notes.add(e.number, strings.TrimSpace(post.ApprovalReason()+" It waits for a person's approval."))
	case post.Slotted:
		e.foreseen = Queued
	case proposal.Draft:
		e.foreseen = Draft
	default:
		e.foreseen = Scheduled
	}
}

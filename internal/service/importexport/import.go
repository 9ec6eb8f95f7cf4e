// Package importexport brings a sheet of posts into a workspace, and takes one out.
package importexport

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"time"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/lib/secret"
	"postern/internal/lib/when"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
	"postern/internal/service/importexport/sheet"
	"postern/internal/service/media"
	"postern/internal/service/posts"
	"postern/platforms"
)

// Request is a person's import. The audit log records what has a JSON name.
type Request struct {
	File io.Reader `json:"-"`
	Name string    `json:"file"`
	// Dir is the only folder that a row's files may be read from. With none, they must be URLs.
	Dir string `json:"-"`
	// To names accounts as accounts.Choose takes them.
	To          []string `json:"to,omitempty"`
	Timezone    string   `json:"timezone,omitempty"`
	DateOrder   string   `json:"date_order,omitempty"`
	Ignore      []string `json:"ignore,omitempty"`
	SkipInvalid bool     `json:"skip_invalid,omitempty"`
	// Progress, if set, is told how far each slow stage has come.
	Progress func(stage string, done, total int) `json:"-"`
}

// Sheets is the service.
type Sheets struct {
	Store    *db.Store
	Networks platforms.Networks
	Accounts *accounts.Accounts
	Media    *media.Library
	Posts    *posts.Posts
	Logger   *slog.Logger
}

type importer struct {
	*Sheets
	Request
	caller   access.Caller
	audience phrase.Audience
	zone     *time.Location
	batchID  string
	// accounts are those that a row may go to.
	accounts     []db.Account
	hasSlots     map[string]bool
	knownTargets map[string][]target

	entries []*entry
	// keys has the first row with each.
	keys                    map[string]int
	files                   map[string]*file
	problems, notes, unused remarks
}

// Committer stores a change together with its audit row.
type Committer interface {
	Commit(change func(*db.Tx) error) error
	Changed(format string, args ...any)
}

// Import checks every row and then, unless some have problems, stores the new
// ones. It stores them a few at a time, so that no other write waits long; after
// a crash, the same import adds the rest. With no committer it is a dry run.
func (s *Sheets) Import(
	ctx context.Context, caller access.Caller, audience phrase.Audience, request Request, committer Committer,
) (_ *Report, err error) {
	// A row's fields are cells, so no flag names them.
	audience.Name = nil
	im := &importer{
		Sheets: s, Request: request, caller: caller, audience: audience, batchID: "import-" + secret.RandomHex(4),
		hasSlots: map[string]bool{}, knownTargets: map[string][]target{}, keys: map[string]int{}, files: map[string]*file{},
		problems: remarks{}, notes: remarks{}, unused: remarks{},
	}
	defer func() { err = errors.Join(err, im.releaseFiles()) }()
	read, err := im.check(ctx)
	if err != nil {
		return nil, err
	}
	stores := committer != nil && (len(im.problems) == 0 || im.SkipInvalid)
	if stores {
		if err := im.store(ctx, committer); err != nil {
			return nil, err
		}
	}
	return im.report(read, stores), nil
}

func (im *importer) check(ctx context.Context) (read *sheet.Sheet, err error) {
	if im.zone, err = when.Zone(im.Timezone, im.caller.Settings.Zone); err != nil {
		return nil, err
	}
	if err := im.chooseAccounts(); err != nil {
		return nil, err
	}
	if read, err = sheet.Read(im.File, sheet.Options{DateOrder: im.DateOrder, Ignore: im.Ignore}); err != nil {
		return nil, err
	}
	for i := range read.Rows {
		if err := cmp.Or(im.addRow(&read.Rows[i]), ctx.Err()); err != nil {
			return nil, err
		}
	}
	if err := im.fetchAll(ctx); err != nil {
		return nil, err
	}
	open := im.open()
	for i, e := range open {
		if err := cmp.Or(im.refuse(e, im.plan(ctx, e)), ctx.Err()); err != nil {
			return nil, err
		}
		im.progress("Checking", i+1, len(open))
	}
	if err := im.rehearse(ctx); err != nil {
		return nil, err
	}
	return read, im.refuseEdits()
}

func (im *importer) chooseAccounts() (err error) {
	if len(im.To) == 0 {
		im.accounts, err = im.Store.Accounts(im.caller.Scope())
		im.accounts = slices.DeleteFunc(im.accounts, func(account db.Account) bool { _, err := im.Posts.NetworkOf(account); return err != nil })
	}
	for _, name := range im.To {
		account, err := accounts.Choose(im.Store.Reader, im.caller.Scope(), name)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(im.accounts, func(other db.Account) bool { return other.ID == account.ID }) {
			im.accounts = append(im.accounts, account)
		}
	}
	for _, account := range im.accounts {
		slots, failure := posts.SlotsOf(im.Store.Reader, account.ID)
		im.hasSlots[account.ID], err = len(slots.Times) > 0, errors.Join(err, failure)
	}
	return err
}

// open lists the entries that are on their way to being posts.
func (im *importer) open() []*entry {
	return slices.DeleteFunc(slices.Clone(im.entries), func(e *entry) bool { return e.outcome != "" })
}

func (im *importer) progress(stage string, done, total int) {
	if im.Progress != nil {
		im.Progress(stage, done, total)
	}
}

// plan takes an entry through the validator.
func (im *importer) plan(ctx context.Context, e *entry) error {
	content, err := im.attach(e.content)
	if err != nil {
		return err
	}
	request := posts.Request{Content: content, Time: &e.row.Time, MatchContent: true, Timezone: cmp.Or(e.row.Timezone, im.Timezone), Draft: e.row.Draft, Key: e.key, BatchID: im.batchID}
	switch {
	case e.row.Time != "" && im.zone == nil && request.Timezone == "" && !sheet.HasOffset(e.row.Time):
		return fault.New(fault.Invalid, "The time has no zone, and neither has the workspace.").Then(advice.GiveSheetZone)
	case e.row.Time != "" || request.Draft:
	case im.hasSlots[e.account.ID]:
		request.Time = new(posts.NextSlot)
	default:
		request.Draft = true
	}
	e.plan, err = im.Posts.ProposeFor(ctx, im.caller, *e.account, request)
	return err
}

// inOrder lists the open entries by their times. Those that want a slot come last, to take what is left.
func (im *importer) inOrder() []*entry {
	at := func(e *entry) db.Time {
		if e.plan.Post.Slotted {
			return posts.Never
		}
		return e.plan.Post.ScheduledAt
	}
	open := im.open()
	slices.SortStableFunc(open, func(a, b *entry) int { return cmp.Compare(at(a), at(b)) })
	return open
}

// lastSlots has the slot that each account's latest row took.
type lastSlots map[string]db.Time

func (last lastSlots) around(plan *posts.Proposal, admit func() (bool, error)) (bool, error) {
	plan.SlotAfter = last[plan.Account.ID]
	known, err := admit()
	if !known && err == nil && plan.Post.Slotted {
		last[plan.Account.ID] = plan.Post.ScheduledAt
	}
	return known, err
}

// rehearse finds what the guard rails would refuse, before anything is stored.
func (im *importer) rehearse(ctx context.Context) error {
	rehearsal, slots := posts.NewDryRun(im.Store.Reader, im.caller), lastSlots{}
	// admitted has the entries with each fingerprint that a later one could still repeat.
	admitted := map[int64][]*entry{}
	for _, e := range im.inOrder() {
		fingerprint := e.plan.Post.Fingerprint
		admitted[fingerprint] = slices.DeleteFunc(admitted[fingerprint], func(other *entry) bool { return !e.plan.IsDueWith(other.plan) })
		first := slices.IndexFunc(admitted[fingerprint], func(other *entry) bool { return e.plan.IsDuplicateOf(other.plan) })
		if first >= 0 && len(e.plan.Problems) == 0 {
			_ = im.refuse(e, sameAs(admitted[fingerprint][first].row.Number)) // it is a fault
			continue
		}
		twin, err := slots.around(e.plan, func() (bool, error) {
			duplicate, problems, err := rehearsal.Admit(e.plan)
			return duplicate, cmp.Or(err, problems.Err())
		})
		if err := cmp.Or(im.refuse(e, err), ctx.Err()); err != nil {
			return err
		}
		if twin {
			im.markPresent(e, e.plan.NotApplied)
		} else if err == nil {
			admitted[fingerprint] = append(admitted[fingerprint], e)
		}
	}
	return nil
}

// store adds the open entries. The audit row goes with the first of them, so no post is without one.
func (im *importer) store(ctx context.Context, committer Committer) error {
	open, slots, done := im.inOrder(), lastSlots{}, 0
	storeSome := func(tx *db.Tx) (int, error) {
		some := open[done:min(done+db.SweepBatch, len(open))]
		for _, e := range some {
			replay, err := slots.around(e.plan, func() (bool, error) { return im.Posts.Create(tx, im.caller, e.plan) })
			// Another writer may have filled the day since the dry run.
			if err := im.refuse(e, err); err != nil {
				return 0, err
			}
			if replay {
				im.markPresent(e, e.plan.NotApplied)
			}
		}
		tx.AfterCommit(func() {
			done += len(some)
			im.progress("Storing", done, len(open))
		})
		return len(some), nil
	}
	committer.Changed("Began to store %d posts, as the batch %s.", len(open), im.batchID)
	err := committer.Commit(func(tx *db.Tx) error {
		_, err := storeSome(tx)
		return err
	})
	if err == nil && done < len(open) {
		if err = ctx.Err(); err == nil {
			err = im.Store.Sweep(ctx, storeSome)
		}
	}
	if err != nil && done > 0 && done < len(open) {
		if ctx.Err() == nil {
			im.Logger.Error("import failed", "error", err)
		}
		return fault.New(fault.Unavailable, "The import stopped after %d of %d posts. Import the file again to add the rest.", done, len(open))
	}
	return err
}

func (im *importer) report(read *sheet.Sheet, stored bool) *Report {
	report := &Report{Stored: stored, Counts: map[string]int{}, Problems: im.problems.list(), Notes: []Remark{}, Posts: make([]Post, len(im.entries))}
	for i, e := range im.entries {
		post := Post{Row: e.row.Number, Outcome: e.outcome, Description: e.content.Text, Files: len(e.content.Media)}
		if e.account != nil {
			post.AccountID = e.account.ID
		}
		if e.outcome == "" {
			post.Outcome, post.ScheduledAt = im.outcome(e), e.plan.Post.ScheduledAt
			if stored {
				post.ID, report.BatchID = e.plan.Post.ID, im.batchID
			}
		}
		report.Posts[i] = post
		report.Counts[post.Outcome]++
	}
	for column, rows := range im.unused {
		im.notes[fmt.Sprintf("The column %s is no part of a post, and is not kept.", fault.Quote(column))] = rows
	}
	for _, note := range read.Notes {
		report.Notes = append(report.Notes, Remark{Message: note})
	}
	report.Notes = append(report.Notes, im.notes.list()...)
	return report
}

// outcome says what an admitted entry became, and notes what its row did not ask for.
func (im *importer) outcome(e *entry) string {
	im.notes.add(e.row.Number, phrase.Each(e.plan.Notes, phrase.Audience{Kind: phrase.Agent})...)
	switch {
	case e.plan.Post.Slotted:
		im.notes.add(e.row.Number, "With no time, a row takes the next free slot of "+accounts.Describe(*e.account)+".")
		return Queued
	case !e.plan.Draft:
		return Scheduled
	case !e.row.Draft:
		im.notes.add(e.row.Number, "With no time, a row becomes a draft, since "+accounts.Describe(*e.account)+" has no queue slots.")
	}
	return Draft
}

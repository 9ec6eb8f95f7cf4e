// Package importexport brings a sheet of posts into a workspace, and takes one out.
package importexport

import (
	"cmp"
	"context"
	"errors"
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
	"postern/internal/service/audit"
	"postern/internal/service/importexport/sheet"
	"postern/internal/service/media"
	"postern/internal/service/posts"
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
	Store  *db.Store
	Media  *media.Library
	Posts  *posts.Posts
	Logger *slog.Logger
}

type importer struct {
	*Sheets
	Request
	caller   access.Caller
	audience phrase.Audience
	zone     *time.Location
	batchID  string
	// accounts are those that a row may go to.
	accounts []db.Account
	hasSlots map[string]bool

	entries []*entry
	// keys has the first row with each.
	keys            map[string]int
	files           map[string]*file
	problems, notes remarks
}

// Import checks every row and then, unless some have problems, stores the new
// ones. It stores them a few at a time, so that no other write waits long; after
// a crash, the same import adds the rest. With no committer it is a dry run.
func (s *Sheets) Import(
	ctx context.Context, caller access.Caller, audience phrase.Audience, request Request, committer audit.Committer,
) (_ *Report, err error) {
	// A row's fields are cells, so no flag names them.
	audience.Name = nil
	if request.Progress == nil {
		request.Progress = func(string, int, int) {}
	}
	im := &importer{
		Sheets: s, Request: request, caller: caller, audience: audience, batchID: "import-" + secret.RandomHex(4),
		hasSlots: map[string]bool{}, keys: map[string]int{}, files: map[string]*file{},
		problems: remarks{}, notes: remarks{},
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
		if err := cmp.Or(im.refuse(e, im.propose(ctx, e)), ctx.Err()); err != nil {
			return nil, err
		}
		im.Progress("Checking", i+1, len(open))
	}
	return read, im.dryRun(ctx)
}

// open lists the entries that are on their way to being posts.
func (im *importer) open() []*entry {
	return slices.DeleteFunc(slices.Clone(im.entries), func(e *entry) bool { return e.outcome != "" })
}

// propose takes an entry through the validator.
func (im *importer) propose(ctx context.Context, e *entry) (err error) {
	var problems fault.Problems
	content := mapFiles(e.content, func(source string) string {
		problems = append(problems, im.files[source].problems...)
		return im.files[source].path
	})
	if len(problems) > 0 {
		return problems.Err()
	}
	request := posts.Request{
		Content: content, Time: &e.row.Time, Timezone: cmp.Or(e.row.Timezone, im.Timezone), Draft: e.row.Draft,
		Key: e.key, MatchContent: true, BatchID: im.batchID,
	}
	switch {
	case e.row.Time != "" && im.zone == nil && request.Timezone == "" && !sheet.HasOffset(e.row.Time):
		return fault.New(fault.Invalid, "The time has no zone, and neither has the workspace.").Then(advice.GiveSheetZone)
	case e.row.Time != "" || request.Draft:
	case im.hasSlots[e.account.ID]:
		request.Time = new(posts.NextSlot)
	default:
		request.Draft = true
	}
	e.proposal, err = im.Posts.ProposeFor(ctx, im.caller, *e.account, request)
	return err
}

// inOrder lists the open entries by their times. Those that want a slot come last, to take what is left.
func (im *importer) inOrder() []*entry {
	at := func(e *entry) db.Time {
		if e.proposal.Post.Slotted {
			return posts.Never
		}
		return e.proposal.Post.ScheduledAt
	}
	open := im.open()
	slices.SortStableFunc(open, func(a, b *entry) int { return cmp.Compare(at(a), at(b)) })
	return open
}

// dryRun finds what storing would refuse: an edit of an imported row, a second copy, or what a guard rail stops.
func (im *importer) dryRun(ctx context.Context) error {
	waiting, err := im.findOrphans()
	if err != nil {
		return err
	}
	run := posts.NewDryRun(im.Store.Reader, im.caller)
	// admitted has the entries with each fingerprint that a later one could still repeat.
	admitted := map[int64][]*entry{}
	// lastSlot has the slot that each account's latest row took.
	lastSlot := map[string]db.Time{}
	admit := func(e *entry) error {
		proposal, post := e.proposal, &e.proposal.Post
		near := slices.DeleteFunc(admitted[post.Fingerprint], func(other *entry) bool { return !proposal.IsDueWith(other.proposal) })
		admitted[post.Fingerprint] = near
		first := slices.IndexFunc(near, func(other *entry) bool { return proposal.IsDuplicateOf(other.proposal) })
		if first >= 0 && len(proposal.Problems) == 0 {
			return sameAs(near[first].row.Number)
		}
		proposal.SlotAfter = lastSlot[post.AccountID]
		problems, err := run.Admit(proposal)
		if proposal.Duplicate {
			im.markPresent(e, proposal.NotApplied)
			return nil
		}
		if err := cmp.Or(err, problems.Err(), waiting.refuseEdit(post)); err != nil {
			return err
		}
		admitted[post.Fingerprint] = append(near, e)
		if post.Slotted {
			lastSlot[post.AccountID] = post.ScheduledAt
		}
		return nil
	}
	for _, e := range im.inOrder() {
		if err := cmp.Or(im.refuse(e, admit(e)), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// store adds the open entries. The audit row goes with the first of them, so no post is without one.
func (im *importer) store(ctx context.Context, committer audit.Committer) error {
	open, done := im.inOrder(), 0
	storeSome := func(tx *db.Tx) (int, error) {
		some := open[done:min(done+db.SweepBatch, len(open))]
		for _, e := range some {
			// Another writer may have filled the day since the dry run.
			if err := im.refuse(e, im.Posts.Create(tx, im.caller, e.proposal)); err != nil {
				return 0, err
			}
			if e.proposal.Duplicate {
				im.markPresent(e, e.proposal.NotApplied)
			}
		}
		tx.AfterCommit(func() {
			done += len(some)
			im.Progress("Storing", done, len(open))
		})
		return len(some), nil
	}
	committer.Changed("Posts to store, as the batch %s: %d.", im.batchID, len(open))
	commit := func(change func(*db.Tx) error) error {
		if done == 0 {
			return committer.Commit(change)
		}
		return im.Store.Write(change)
	}
	err := db.Sweep(ctx, commit, storeSome)
	switch {
	case done == 0:
		return err
	case done == len(open): // an error after the last batch lost nothing
		return nil
	case ctx.Err() == nil:
		im.Logger.Error("import failed", "error", err)
	}
	return fault.New(fault.Unavailable, "The import stopped after %d of %d posts. Import the file again to add the rest.",
		done, len(open))
}

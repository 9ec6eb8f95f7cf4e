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
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/lib/secret"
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
	To        []string `json:"to,omitempty"`
	Timezone  string   `json:"timezone,omitempty"`
	DateOrder string   `json:"date_order,omitempty"`
	// Sheet names one of a workbook's, and Time is the time of day of rows that have only a date.
	Sheet string `json:"sheet,omitempty"`
	Time  string `json:"time,omitempty"`
	// Columns is sheet.Options's.
	Columns     map[string]string `json:"columns,omitempty"`
	SkipInvalid bool              `json:"skip_invalid,omitempty"`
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
	sheet    *sheet.Sheet
	zone     *time.Location
	// clock is Time, checked.
	clock string
	// stated is what the sheet's header says of the zone.
	stated struct {
		zone, offset string
		err          error
	}
	batchID string
	// accounts are those that a row may go to.
	accounts []db.Account
	slots    map[string]posts.Slots

	// imported are the posts of earlier imports, and named finds them by their keys.
	imported []db.ImportedPost
	named    map[name][]*db.ImportedPost
	// standing has the batches in which some post is not cancelled.
	standing map[string]bool
	// sameSheet has the batches that rows of this file went into, and misread those where a row had another time.
	sameSheet, misread map[string]bool
	zones              map[string]*time.Location

	entries []*entry
	// keys has the first row with each.
	keys            map[name]int
	files           map[string]*file
	problems, notes remarks
	// ofFile are the notes that are about no row.
	ofFile []string
	// wanted lists the files in the order in which rows name them.
	wanted []*file
}

// Import checks every row and then, unless some have problems, stores the new
// ones. It stores them a few at a time, so that no other write waits long; after
// a crash, the same import adds the rest. With no committer it is a dry run.
// A file that cannot be read gives a report that has only its outline, with the error.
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
		slots: map[string]posts.Slots{}, keys: map[name]int{}, files: map[string]*file{},
		named: map[name][]*db.ImportedPost{}, sameSheet: map[string]bool{}, misread: map[string]bool{},
		standing: map[string]bool{}, zones: map[string]*time.Location{},
		problems: remarks{}, notes: remarks{},
	}
	defer func() { err = errors.Join(err, im.releaseFiles()) }()
	if err := cmp.Or(im.checkTimes(), im.chooseAccounts()); err != nil {
		return nil, err
	}
	im.sheet, err = sheet.Read(im.File, sheet.Options{Sheet: im.Sheet, DateOrder: im.DateOrder, Columns: im.Columns})
	if err != nil {
		return &Report{Outline: im.sheet.Outline}, err
	}
	defer im.sheet.Close()
	if err := im.check(ctx); err != nil {
		return nil, err
	}
	stores := committer != nil && (len(im.problems) == 0 || im.SkipInvalid)
	if stores {
		if err := im.store(ctx, committer); err != nil {
			return nil, err
		}
	}
	return im.report(stores), nil
}

func (im *importer) check(ctx context.Context) error {
	im.stated.zone, im.stated.offset, im.stated.err = im.sheet.Zone(im.zone)
	if err := im.loadImported(); err != nil {
		return err
	}
	for index := range im.sheet.Len() {
		if err := cmp.Or(im.addRow(index), ctx.Err()); err != nil {
			return err
		}
	}
	if err := cmp.Or(im.settleMirrored(), im.settleEnded(), im.takeDaySlots()); err != nil {
		return err
	}
	if err := im.fetchAll(ctx); err != nil {
		return err
	}
	return im.dryRun(ctx)
}

// open lists the entries that are on their way to being posts.
func (im *importer) open() []*entry {
	return slices.DeleteFunc(slices.Clone(im.entries), func(e *entry) bool { return e.outcome != "" })
}

// So many proposals are kept from their check until they are stored. Further ones are made again, to bound the memory.
const maxKeptProposals = 2000

// propose takes an entry through the validator, unless its proposal was kept.
func (im *importer) propose(ctx context.Context, e *entry) (*posts.Proposal, error) {
	if e.kept != nil {
		return e.kept, nil
	}
	row, err := im.sheet.Row(e.index)
	if err != nil {
		return nil, err
	}
	content, _, _, err := im.contentOf(row, e.account)
	if err != nil {
		return nil, err
	}
	var problems fault.Problems
	content = mapFiles(content, func(source string) string {
		problems = append(problems, im.files[source].problems...)
		return im.files[source].path
	})
	if len(problems) > 0 {
		return nil, problems.Err()
	}
	proposal, err := im.Posts.ProposeFor(ctx, im.caller, *e.account, posts.Request{
		Content: content, Time: &e.time, Timezone: e.zone, Draft: e.draft || e.time == "", Key: e.key.String(), MatchContent: true, BatchID: im.batchID,
	})
	if err != nil {
		return nil, err
	}
	if e.unapproved {
		proposal.Post.RequireApproval("import", "The sheet does not mark it as approved.")
	}
	proposal.SlotAfter = e.slotAfter
	return proposal, nil
}

// inOrder lists the open entries by their times.
func (im *importer) inOrder() []*entry {
	open := im.open()
	slices.SortStableFunc(open, func(a, b *entry) int { return cmp.Compare(a.at, b.at) })
	return open
}

// dryRun finds what storing would refuse: an edit of an imported row, a second copy, or what a guard rail stops.
func (im *importer) dryRun(ctx context.Context) error {
	waiting := im.findOrphans()
	run := posts.NewDryRun(im.Store.Reader, im.caller)
	// admitted has the entries with each fingerprint that a later one could still repeat.
	admitted := map[int64][]*entry{}
	// lastSlot has the slot that each account's latest row took.
	lastSlot := map[string]db.Time{}
	open := im.inOrder()
	admit := func(e *entry, keep bool) error {
		e.slotAfter = lastSlot[e.account.ID]
		proposal, err := im.propose(ctx, e)
		if err != nil {
			return err
		}
		post := &proposal.Post
		near, err := im.refuseRepetition(ctx, proposal, admitted[post.Fingerprint])
		if err != nil {
			return err
		}
		problems, err := run.Admit(proposal)
		if proposal.Duplicate {
			im.markPresent(e, post, proposal.NotApplied)
			return nil
		}
		if err := cmp.Or(err, problems.Err(), waiting.admit(e, post)); err != nil {
			return err
		}
		admitted[post.Fingerprint] = append(near, e)
		if post.Slotted {
			lastSlot[post.AccountID] = post.ScheduledAt
		}
		if im.foresee(e, proposal); keep {
			e.kept = proposal
		}
		return nil
	}
	for at, e := range open {
		if err := cmp.Or(im.refuse(e, admit(e, at < maxKeptProposals)), ctx.Err()); err != nil {
			return err
		}
		im.Progress("Checking", at+1, len(open))
	}
	waiting.refuseRedated()
	waiting.tell()
	return nil
}

// refuseRepetition compares a proposal with earlier entries of the same content, and returns those that are due with it.
func (im *importer) refuseRepetition(ctx context.Context, proposal *posts.Proposal, earlier []*entry) (near []*entry, _ error) {
	for _, e := range earlier {
		other, err := im.propose(ctx, e)
		switch {
		case err != nil:
			return nil, err
		case proposal.IsDuplicateOf(other) && len(proposal.Problems) == 0:
			return nil, sameAs(e.number)
		case proposal.IsDueWith(other):
			near = append(near, e)
		}
	}
	return near, nil
}

// store adds the open entries. The audit row goes with the first of them, so no post is without one.
func (im *importer) store(ctx context.Context, committer audit.Committer) error {
	open := im.inOrder()
	committer.Changed("Posts to store, as the batch %s: %d.", im.batchID, len(open))
	done := min(db.SweepBatch, len(open))
	if err := im.storeSome(ctx, open[:done], committer.Commit); err != nil {
		return err
	}
	for some := range slices.Chunk(open[done:], db.SweepBatch) {
		im.Progress("Storing", done, len(open))
		err := db.MakeWay(ctx)
		if err == nil {
			err = im.storeSome(ctx, some, im.Store.Write)
		}
		if err != nil {
			if ctx.Err() == nil {
				im.Logger.Error("import failed", "error", err)
			}
			return fault.New(fault.Unavailable, "The import stopped after %d of %d posts. Import the file again to add the rest.", done, len(open))
		}
		done += len(some)
	}
	im.Progress("Storing", done, len(open))
	return nil
}

func (im *importer) storeSome(ctx context.Context, entries []*entry, commit func(func(*db.Tx) error) error) error {
	proposals := make([]*posts.Proposal, len(entries))
	for at, e := range entries {
		var err error
		if proposals[at], err = im.propose(ctx, e); im.refuse(e, err) != nil {
			return err
		}
		e.kept = nil
	}
	return commit(func(tx *db.Tx) error {
		for at, e := range entries {
			if e.outcome != "" {
				continue
			}
			// Another writer may have filled the day since the dry run.
			proposal := proposals[at]
			if err := im.refuse(e, im.Posts.Create(tx, im.caller, proposal)); err != nil {
				return err
			}
			if proposal.Duplicate {
				im.markPresent(e, &proposal.Post, proposal.NotApplied)
			}
			e.postID, e.scheduledAt = proposal.Post.ID, proposal.Post.ScheduledAt
		}
		return nil
	})
}

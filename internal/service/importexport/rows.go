package importexport

import (
	"errors"
	"slices"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/lib/when"
	"postern/internal/service/accounts"
	"postern/internal/service/importexport/sheet"
	"postern/internal/service/posts"
)

// entry is a row, for one account.
type entry struct {
	row     *sheet.Row
	account *db.Account
	content db.Content
	key     string
	plan    *posts.Proposal
	// postID is the post that an earlier import made of it.
	postID string
	// outcome is "" while the entry is on its way to being a post.
	outcome string
}

// What a Status column may say.
var (
	statusesToSend = []db.Status{"", db.Scheduled, "schedule", "ready", "approved", "queued", "planned"}
	statusesEnded  = []db.Status{db.Posted, db.Processing, db.Failed, db.Unconfirmed, db.HandedOver, db.Cancelled, "published", "sent", "canceled"}
)

// addRow makes a row's entries, and settles those that need no validator.
func (im *importer) addRow(row *sheet.Row) error {
	whole := &entry{row: row, content: row.Content}
	if known, err := im.exported(whole); known || err != nil {
		im.entries = append(im.entries, whole)
		return im.refuse(whole, err)
	}
	var problems fault.Problems
	for _, problem := range row.Problems {
		problems.Add("%s", problem)
	}
	switch {
	case slices.Contains(statusesEnded, db.Status(row.Status)):
		whole.outcome, im.entries = Ended, append(im.entries, whole)
		im.notes.add(row.Number, "Left out, since the status is "+row.Status+".")
		return nil
	case db.Status(row.Status) == db.Draft:
		row.Draft = true
	case !slices.Contains(statusesToSend, db.Status(row.Status)):
		problems.Add("The status %s does not say whether to send the post. Write scheduled, draft or posted.", fault.Quote(row.Status)).
			Then(advice.IgnoreTheColumn)
	}
	if len(problems) > 0 {
		im.entries = append(im.entries, whole)
		return im.refuse(whole, problems.Err())
	}
	for _, column := range row.Unused {
		im.unused.add(row.Number, column)
	}
	found := im.targets(row)
	for i := range found {
		e, err := &entry{row: row, content: row.Content}, found[i].err
		if im.entries = append(im.entries, e); err == nil {
			e.account = &found[i].account
			err = im.identify(e)
		}
		if err := im.refuse(e, err); err != nil {
			return err
		}
	}
	return nil
}

// exported recognises a row of an export of this workspace, by its id.
func (im *importer) exported(e *entry) (bool, error) {
	row := e.row
	if row.ID == "" || len(row.Problems) > 0 {
		return false, nil
	}
	post, err := im.Store.Post(im.caller.Scope(), row.ID)
	if errors.Is(err, db.ErrNotFound) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	// A row that now goes to another account is a copy.
	if found := im.targets(row); len(found) == 1 && found[0].err == nil && found[0].account.ID != post.AccountID && !im.removed(post.AccountID) {
		return false, nil
	}
	at, _ := when.Parse(row.Time, im.zone) // a draft may have none
	sameTime := db.At(at).Sub(post.ScheduledAt).Abs() < time.Minute || post.Status != db.Scheduled && post.Status != db.Draft
	if !sameTime || !slices.Equal(strings.Fields(row.Text), strings.Fields(post.Text)) {
		return true, fault.New(fault.Invalid, "The row has the id of a post with another text or time, and an import changes no post. To add the row as a new post, empty its id.")
	}
	im.markPresent(e, posts.DetailsNotIn(e.content, post.Content))
	return true, nil
}

func (im *importer) removed(accountID string) bool {
	_, err := accounts.Get(im.Store.Reader, im.caller.Scope(), accountID)
	return err != nil
}

// identify gives an entry its content and its key, and finds whether it has been seen before.
func (im *importer) identify(e *entry) error {
	network, err := im.Posts.NetworkOf(*e.account)
	if err != nil {
		return err
	}
	rules := network.Rules(accounts.Profile(*e.account), e.account.Options)
	var problems fault.Problems
	if len(e.row.Details) > 0 {
		e.content, problems = fit(e.row, network, rules)
	}
	e.key = keyOf(e, rules)
	if first, seen := im.keys[e.key]; seen {
		return sameAs(first)
	}
	im.keys[e.key] = e.row.Number
	post, err := im.importedBefore(e, rules)
	if err != nil {
		return err
	}
	if post != nil {
		e.postID = post.ID
		im.markPresent(e, posts.DetailsNotIn(e.content, post.Content))
		return nil
	}
	return problems.Err()
}

// markPresent settles an entry whose post exists.
func (im *importer) markPresent(e *entry, notApplied []phrase.Field) {
	e.outcome = Present
	if len(notApplied) > 0 {
		im.notes.add(e.row.Number, "The post is already there, and an import changes no post. "+posts.SayNotApplied(notApplied).For(im.audience))
	}
}

func sameAs(row int) error {
	return fault.New(fault.Invalid, "The row repeats row %d: the same account, text, media and destination, at about the same time. Remove one, or change it.", row)
}

// refuse records a fault against the entry's row. Any other error it returns.
func (im *importer) refuse(e *entry, err error) error {
	refusal := fault.As(err)
	if refusal == nil {
		return err
	}
	e.outcome = Invalid
	im.problems.add(e.row.Number, refusal.Each(im.audience)...)
	return nil
}

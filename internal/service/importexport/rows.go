package importexport

import (
	"slices"
	"strings"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/internal/service/accounts"
	"postern/internal/service/importexport/sheet"
	"postern/internal/service/posts"
)

// entry is a row, for one account. It has little of the row's content, which is read again when it is needed.
type entry struct {
	// index is the row's in the sheet, and number is as a spreadsheet shows it.
	index, number int
	account       *db.Account
	key           key
	timing
	draft, unapproved bool
	// ended is the row's status, if that says not to send it. stillWaits is then the post that it made before.
	ended      string
	stillWaits *db.ImportedPost
	// mirrored are the posts that the row would stand for with its day and month swapped.
	mirrored  []*db.ImportedPost
	slotAfter db.Time
	kept      *posts.Proposal
	// postID is the post that this or an earlier import made of it.
	postID string
	// outcome is "" while the entry is on its way to being a post. foreseen is what it then becomes.
	outcome, foreseen string

	// These are for the report.
	excerpt     string
	files       int
	scheduledAt db.Time
	status      db.Status
}

// awaitingApproval is the status that an export gives a draft which no agent may release.
const awaitingApproval = "awaiting approval"

// What a Status column may say.
var (
	statusesToSend    = []db.Status{"", db.Scheduled, "schedule", "ready", "approved", "queued", "planned"}
	statusesToApprove = []db.Status{
		awaitingApproval, "pending", "pending approval", "needs approval", "for approval", "in review", "needs review", "review", "not approved",
		"on hold", "hold", "idea", "in progress", "changes requested",
	}
	statusesEnded = []db.Status{
		db.Posted, db.Processing, db.Failed, db.Unconfirmed, db.HandedOver, db.Cancelled, db.Removed,
		"published", "sent", "canceled", "rejected", "declined",
	}
)

// addRow makes a row's entries, and settles those that need no validator.
func (im *importer) addRow(index int) error {
	row, err := im.sheet.Row(index)
	if err != nil {
		return err
	}
	status, ended := db.Status(row.Status), ""
	if slices.Contains(statusesEnded, status) {
		ended = strings.Clone(row.Status)
	}
	row.Draft = row.Draft || status == db.Draft
	row.Unapproved = row.Unapproved || slices.Contains(statusesToApprove, status)
	add := func(account *db.Account) *entry {
		e := &entry{
			index: index, number: row.Number, account: account, postID: strings.Clone(row.ID), draft: row.Draft, unapproved: row.Unapproved, ended: ended,
		}
		im.describe(e, row.Content)
		im.entries = append(im.entries, e)
		return e
	}
	exported, err := im.exportedAs(row)
	switch {
	case err != nil:
		return im.refuse(add(noAccount), err)
	case exported != nil:
		im.markPresent(add(noAccount), exported, posts.DetailsNotIn(row.Content, exported.Content))
		return nil
	case ended != "":
		return im.addEnded(row, add)
	case status != db.Draft && !slices.Contains(statusesToApprove, status) && !slices.Contains(statusesToSend, status):
		// Leaving the column out is not advised: that would also send the rows that it holds back.
		row.Problems.Add("The status %s does not say whether to send the post. Write scheduled, draft or posted.", fault.Quote(row.Status))
	}
	if len(row.Problems) > 0 {
		return im.refuse(add(noAccount), row.Problems.Err())
	}
	for _, column := range row.Unused {
		im.notes.add(row.Number, "The column "+column+" is no part of a post, and is not kept.")
	}
	found, problems := im.accountsOf(row)
	for _, problem := range problems {
		_ = im.refuse(add(noAccount), problem) // it is a fault
	}
	for i := range found {
		e := add(im.shared(found[i]))
		// A row that has its post needs no time.
		untimed := im.setTiming(e, row)
		err := im.identify(e, row)
		if err == nil && e.outcome == "" {
			err = untimed
		}
		if err := im.refuse(e, err); err != nil {
			return err
		}
	}
	return nil
}

// addEnded makes an entry for each post that still waits of a row that is not to be sent, or else one that is left out.
func (im *importer) addEnded(row *sheet.Row, add func(*db.Account) *entry) error {
	before := len(im.entries)
	found, _ := im.accountsOf(row) // such a row need not be right
	for i := range found {
		account := im.shared(found[i])
		content, rules, _, err := im.contentOf(row, account)
		if err != nil && fault.As(err) == nil {
			return err
		}
		_, earlier := im.postsOf(account, row, row.Time, content, rules)
		for _, post := range earlier {
			if im.sameSheet[post.BatchID] = true; waits(post.Status) {
				e := add(account)
				e.outcome, e.stillWaits = Ended, post
			}
		}
	}
	if len(im.entries) == before {
		im.leaveOut(add(noAccount))
	}
	return nil
}

// describe copies the text's start, which would otherwise keep the whole row in memory.
func (im *importer) describe(e *entry, content db.Content) {
	const maxExcerpt = 120
	e.excerpt = strings.Clone(fault.Clip(content.Text, maxExcerpt))
	if im.caller.Settings.Rules.Secrets.In(content.Text) {
		e.excerpt = "(holds a secret)"
	}
	e.files = len(content.Media)
}

// shared is the import's one copy of an account.
func (im *importer) shared(account db.Account) *db.Account {
	return &im.accounts[slices.IndexFunc(im.accounts, func(other db.Account) bool { return other.ID == account.ID })]
}

// noAccount is that of an entry that was settled before one was found.
var noAccount = new(db.Account)

func (im *importer) chooseAccounts() (err error) {
	if len(im.To) == 0 {
		if im.accounts, err = im.Store.Accounts(im.caller.Scope()); err != nil {
			return err
		}
		im.accounts = slices.DeleteFunc(im.accounts, func(account db.Account) bool {
			_, takesNoPosts := im.Posts.NetworkOf(account)
			return takesNoPosts != nil
		})
	}
	for _, name := range im.To {
		account, err := accounts.Choose(im.Store.Reader, im.caller.Scope(), name)
		if err != nil {
			return err
		}
		if len(accounts.Called(im.accounts, account.ID)) == 0 {
			im.accounts = append(im.accounts, account)
		}
	}
	for _, account := range im.accounts {
		if im.slots[account.ID], err = posts.SlotsOf(im.Store.Reader, account.ID); err != nil {
			return err
		}
	}
	return nil
}

// accountsOf finds a row's accounts. The chosen ones take the rows that name none,
// and bound those that do: nothing goes to an account outside them.
func (im *importer) accountsOf(row *sheet.Row) (found []db.Account, problems fault.Problems) {
	find := func(name string, networks ...string) {
		if matches, problem := im.matching(name, networks); problem != nil {
			problems = append(problems, problem)
		} else {
			found = append(found, matches...)
		}
	}
	switch {
	case len(row.Accounts) > 0:
		for _, name := range row.Accounts {
			find(name, row.Networks...)
		}
	case len(row.Networks) > 0:
		for _, network := range row.Networks {
			find(network, network)
		}
	case row.NoNetwork:
		problems.Add("No network's column is true. Set one.")
	default:
		find("")
	}
	return found, problems
}

func (im *importer) matching(name string, networks []string) ([]db.Account, *fault.Error) {
	asNetwork := sheet.Network(name)
	found := slices.DeleteFunc(slices.Clone(im.accounts), func(account db.Account) bool {
		called := accounts.IsCalled(account, name) || account.Network == asNetwork
		onNetwork := len(networks) == 0 || slices.Contains(networks, account.Network)
		return !called || !onNetwork
	})
	chosen := len(im.To) > 0
	if len(found) == 1 || len(found) > 1 && chosen {
		return found, nil
	}
	var described []string
	for _, account := range found {
		described = append(described, accounts.Describe(account))
	}
	several, wanted := strings.Join(described, ", "), fault.Quote(name)
	if len(networks) > 0 && name != networks[0] {
		wanted += " on " + fault.Clip(strings.Join(networks, " or "), 80)
	}
	switch {
	case len(found) > 1 && name == "":
		return nil, fault.New(fault.Invalid, "The row names no account, and could be for: %s.", several).Then(advice.ChooseAccounts)
	case len(found) > 1:
		return nil, fault.New(fault.Invalid, "%s could mean several accounts: %s.", wanted, several).Then(advice.ChooseAccounts)
	case chosen:
		return nil, fault.New(fault.Invalid, "The row is for %s, which is not among the chosen accounts. Connect it if need be, and choose it too.",
			wanted).Then(advice.IgnoreTheColumn)
	case name == "":
		return nil, fault.New(fault.Invalid, "The workspace has no account to post to. Connect one first.")
	}
	return nil, fault.New(fault.Invalid, "The row is for %s, and the workspace has no such account. Connect it, or correct the row.", wanted)
}

func sameAs(row int) error {
	return fault.New(fault.Invalid, "The row repeats row %d: the same account, text, media and destination, at about the same time. "+
		"Remove one, or change it.", row)
}

// refuse records a fault against the entry's row. Any other error it returns.
func (im *importer) refuse(e *entry, err error) error {
	refusal := fault.As(err)
	if refusal == nil {
		return err
	}
	e.outcome = Invalid
	im.problems.add(e.number, refusal.Each(im.audience)...)
	return nil
}

package importexport

import (
	"errors"
	"slices"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/field"
	"postern/internal/lib/phrase"
	"postern/internal/lib/when"
	"postern/internal/service/accounts"
	"postern/internal/service/importexport/sheet"
	"postern/internal/service/posts"
	"postern/platforms"
)

// A row may have made a post already: it is known by its id, or by its key.

// exportedAs finds the post of which a row is this workspace's own export, or nil.
func (im *importer) exportedAs(row *sheet.Row) (*db.Post, error) {
	if row.ID == "" || len(row.Problems) > 0 {
		return nil, nil
	}
	post, err := im.Store.Post(im.caller.Scope(), row.ID)
	if errors.Is(err, db.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	// A row that now goes to another account is a copy, unless the post's own account is gone.
	if found, problems := im.accountsOf(row); len(found) == 1 && len(problems) == 0 && found[0].ID != post.AccountID {
		if _, gone := accounts.Get(im.Store.Reader, im.caller.Scope(), post.AccountID); gone == nil {
			return nil, nil
		}
	}
	at, _ := when.Parse(row.Time, im.zone) // a draft may have none
	moved := waits(post.Status) && db.At(at).Sub(post.ScheduledAt).Abs() >= time.Minute
	if moved || !slices.Equal(strings.Fields(row.Text), strings.Fields(post.Text)) {
		return nil, fault.New(fault.Invalid, "The row has the id of a post with another text or time, and an import changes no post. "+
			"To add the row as a new post, empty its id.")
	}
	return &post, nil
}

func waits(status db.Status) bool { return status == db.Scheduled || status == db.Draft }

// contentOf is what a row says on an account's network.
func (im *importer) contentOf(row *sheet.Row, account *db.Account) (db.Content, platforms.Rules, fault.Problems, error) {
	network, err := im.Posts.NetworkOf(*account)
	if err != nil {
		return db.Content{}, platforms.Rules{}, nil, err
	}
	rules := network.Rules(accounts.Profile(*account), account.Options)
	content, problems := row.ContentFor(network, rules)
	return content, rules, problems, nil
}

// loadImported lists the posts of earlier imports under the names in their keys.
func (im *importer) loadImported() (err error) {
	im.imported, err = im.Store.ImportedPosts(im.caller.Workspace.ID)
	for i := range im.imported {
		post := &im.imported[i]
		im.standing[post.BatchID] = im.standing[post.BatchID] || post.Status != db.Cancelled
		name := keyOf(post).name
		im.named[name] = append(im.named[name], post)
	}
	return err
}

// postsOf gives a row's key on an account, and the posts that the row has made there if its time was rowTime.
func (im *importer) postsOf(account *db.Account, row *sheet.Row, rowTime string, content db.Content, rules platforms.Rules) (key, []*db.ImportedPost) {
	own := name{hashContent(account.ID, rowTime, row.Timezone, content), hashDestination(rules.Destination(content.Options))}
	found := slices.Clone(im.named[own])
	// The keys that version 0.1.0 stored say nothing of the destination, so the post has to.
	for _, post := range im.named[name{content: own.content}] {
		goesThere := rules.SameDestination(accounts.Overlay(post.Extras.Options, content.Options), post.Extras.Options)
		if changedSince := post.Revision > 1; goesThere || changedSince {
			found = append(found, post)
		}
	}
	return key{name: own, order: row.Order}, found
}

// identify gives an entry its key, and finds whether it has been seen before. If not, its files are wanted.
func (im *importer) identify(e *entry, row *sheet.Row) error {
	content, rules, problems, err := im.contentOf(row, e.account)
	if err != nil {
		return err
	}
	im.describe(e, content)
	var earlier []*db.ImportedPost
	e.key, earlier = im.postsOf(e.account, row, row.Time, content, rules)
	if first, seen := im.keys[e.key.name]; seen {
		return sameAs(first)
	}
	im.keys[e.key.name] = e.number
	if mirrored := mirror(row.Time); mirrored != "" && len(im.imported) > 0 {
		_, e.mirrored = im.postsOf(e.account, row, mirrored, content, rules)
	}
	switch post := im.postFor(e, earlier); {
	case post == nil && len(earlier) > 0:
		e.key.at = e.at
	case post == nil:
	case !e.readsOtherwise(post):
		return im.settleAs(e, post, &content)
	case waits(post.Status) && !wasMoved(post):
		return im.refuseMisread(e, post)
	default:
		return im.settleAs(e, post, &content, field.Time)
	}
	if len(problems) == 0 {
		im.want(content)
	}
	return problems.Err()
}

// postFor chooses among a row's posts: one that is not cancelled, or else one that the entry does not replace, or nil.
func (im *importer) postFor(e *entry, earlier []*db.ImportedPost) (found *db.ImportedPost) {
	for _, post := range earlier {
		if post.Status != db.Cancelled {
			return post
		} else if !im.makesWay(post, e) {
			found = post
		}
	}
	return found
}

// settleAs makes an entry stand for a post. What the post lacks of the content, if that is given, is not applied either.
func (im *importer) settleAs(e *entry, imported *db.ImportedPost, content *db.Content, notApplied ...phrase.Field) error {
	post, err := im.Store.Post(im.caller.Scope(), imported.ID)
	if errors.Is(err, db.ErrNotFound) {
		return fault.New(fault.Conflict, "Post %s was deleted during the import. Import the file again.", imported.ID)
	} else if err != nil {
		return err
	}
	if content != nil {
		notApplied = append(notApplied, posts.DetailsNotIn(im.compared(*content), im.compared(post.Content))...)
	}
	im.markPresent(e, &post, notApplied)
	return nil
}

// postsInFile has the ids of the posts that a row of the file asks for.
func (im *importer) postsInFile() map[string]bool {
	inFile := map[string]bool{}
	for _, e := range im.entries {
		if e.ended == "" {
			inFile[e.postID] = true
		}
	}
	return inFile
}

// compared leaves out the parameters that were added to links, which differ with each import's batch.
func (im *importer) compared(content db.Content) db.Content {
	return posts.WithoutLinkParams(im.caller.Settings, content)
}

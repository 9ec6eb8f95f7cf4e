package importexport

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"

	"postern/db"
	"postern/internal/service/accounts"
	"postern/platforms"
)

// A key names a row as it is written, so that the row is known with no file
// fetched, and after its post has changed. Whether a row with a new key is a
// second copy is for the posts package to say.

// keyOf is the idempotency key of a row's post.
func keyOf(e *entry, rules platforms.Rules) string {
	destination := sha256.Sum256([]byte(rules.Destination(e.content.Options)))
	return contentKey(e) + ":" + base64.RawURLEncoding.EncodeToString(destination[:9])
}

// contentKey leaves out the row's place in the file and the import's zone, so that neither can make a second post.
func contentKey(e *entry) string {
	sum := sha256.New()
	fmt.Fprintln(sum, e.account.ID, e.row.Time, e.row.Timezone, string(e.content.Options["link"]))
	for _, part := range e.content.Parts() {
		fmt.Fprintln(sum, len(part.Text), part.Text, len(part.Media))
		for _, attachment := range part.Media {
			fmt.Fprintln(sum, attachment.Path)
		}
	}
	return "import:" + base64.RawURLEncoding.EncodeToString(sum.Sum(nil)[:15])
}

// importedBefore finds the post that an earlier import made of the row, or nil.
func (im *importer) importedBefore(e *entry, rules platforms.Rules) (*db.Post, error) {
	if post, err := im.postWithKey(e.key); post != nil || err != nil {
		return post, err
	}
	// The keys that version 0.1.0 stored say nothing of the destination, so the post has to.
	post, err := im.postWithKey(contentKey(e))
	if post == nil {
		return nil, err
	}
	changedSince := post.Revision > 1
	goesThere := rules.SameDestination(accounts.Overlay(post.Options, e.content.Options), post.Options)
	if goesThere || changedSince {
		return post, nil
	}
	return nil, nil
}

func (im *importer) postWithKey(key string) (*db.Post, error) {
	found, err := im.Store.PostsByKey(im.caller.Scope(), key)
	if err != nil || len(found) == 0 {
		return nil, err
	}
	return &found[0], nil
}

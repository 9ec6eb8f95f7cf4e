package importexport

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strings"

	"postern/db"
	"postern/internal/service/posts"
)

// A key names a row as it is written, so that the row is known with no file fetched, and after its post has changed.
// It is import:CONTENT:DESTINATION:ORDER:TIME:anew, less the empty parts at its end. Version 0.1.0 stored only the content.
type key struct {
	name
	// order is that of day and month, if the row's date needed one.
	order string
	// at is 0 unless the post replaces a cancelled one that the same row made for another time. It sets the two apart.
	at db.Time
}

// name is the part of a key by which a row finds its posts.
type name struct{ content, destination string }

func (k key) String() string {
	text := posts.ImportKeyStart + k.content + ":" + k.destination + ":" + k.order
	if k.at != 0 {
		return fmt.Sprintf("%s:%d%s", text, int64(k.at), posts.ReplacementKeyEnd)
	}
	return strings.TrimSuffix(text, ":")
}

// keyOf reads a post's key, but for its time.
func keyOf(post *db.ImportedPost) (k key) {
	var rest string
	k.content, rest, _ = strings.Cut(strings.TrimPrefix(post.IdempotencyKey, posts.ImportKeyStart), ":")
	k.destination, rest, _ = strings.Cut(rest, ":")
	k.order, _, _ = strings.Cut(rest, ":")
	return k
}

func (k key) isOfFirstRelease() bool { return k.destination == "" }

func hashDestination(destination string) string {
	sum := sha256.Sum256([]byte(destination))
	return base64.RawURLEncoding.EncodeToString(sum[:9])
}

// hashContent leaves out the row's place in the file and the import's zone, so that neither can make a second post.
func hashContent(accountID, time, zone string, content db.Content) string {
	sum := sha256.New()
	fmt.Fprintln(sum, accountID, time, zone, string(content.Options["link"]))
	for _, part := range content.Parts() {
		fmt.Fprintln(sum, len(part.Text), part.Text, len(part.Media))
		for _, attachment := range part.Media {
			fmt.Fprintln(sum, attachment.Path)
		}
	}
	if c := content; c.ReplyTo+c.Quote+c.Repost+string(c.Poll.Options) != "" {
		fmt.Fprintf(sum, "%q", []string{c.ReplyTo, c.Quote, c.Repost, string(c.Poll.Options)})
	}
	return base64.RawURLEncoding.EncodeToString(sum.Sum(nil)[:15])
}

package field

import (
	"fmt"

	"postern/internal/lib/phrase"
)

// BulkPost is one post of a bulk call, counted from 0.
func BulkPost(index int) phrase.Field {
	return named(fmt.Sprintf("posts[%d]", index), "", fmt.Sprintf("post %d", index+1))
}

package scheduler_test

import (
	"testing"
	"time"
)

func TestAnEditOfAStaleRevisionChangesNothing(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		id := b.schedule("first", time.Hour)
		read := b.Get(id).Get("revision").Int()
		b.Call("update_post", args{"post_id": id, "description": "second", "revision": read})
		b.Refused("update_post", args{"post_id": id, "description": "stale", "revision": read}, "changed meanwhile", "get_post")
		equal(t, "the text", b.Get(id).Get("description").Str, "second")
	})
}

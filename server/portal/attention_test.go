package portal_test

import (
	"net/http"
	"testing"
)

func TestPublishingToolsNameThePostsInTrouble(t *testing.T) {
	r := newRig(t, environment())
	r.reply(http.StatusForbidden, `{"detail":"Not allowed."}`)
	r.agent.Refused("x_post_tweet", args{"text": "Refused"})
	r.behave()
	for range 2 {
		r.Contains(r.agent.Call("x_post_tweet", args{"text": "Accepted"}).Get("needs_attention").Str, "1 failed")
	}
	r.CLI("posts", "dismiss", "--all")
	if reply := r.agent.Call("x_post_tweet", args{"text": "Later"}); reply.Get("needs_attention").Exists() {
		t.Errorf("the line is still there: %s", reply.Text)
	}
}

package web_test

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"postern/internal/test/apptest"
	"postern/platforms/networks/bluesky/blueskytest"
)

func TestAPostsPageEditsAnswersAndTakesDown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite(t)
		b, agent := s.operator(), s.Agent()
		sent := s.CLI("post", "Oat braed", "--to", "practice", "--thread", "Two")
		id, question := sent.Get("id").Str, sent.Get("content_id").Str+".question"
		path := home + "/posts/" + id
		b.get(path).is(http.StatusOK, "Take it down", "Edit part 2", "Read the replies", "quote="+id)
		b.post(path+"/reword", "part", "2", "wording", " ").is(http.StatusBadRequest, "is empty")
		b.post(path+"/reword", "part", "1", "wording", "Oat <b>bread").is(http.StatusOK, "has the new text", "Oat braed", "Oat <b>bread")

		b.get(path+"/replies").is(http.StatusOK, "Where can I read more", "Answer in private").lacks("Answered")
		b.post(path+"/replies", "account", s.Practice(), "reply_to", question, "answer", "Here").is(http.StatusOK, "An answer is waiting")
		s.RunAfter(0, 2*time.Second)
		b.get(path+"/replies").is(http.StatusOK, "Answered")
		b.get(home+"/replies/"+s.Practice()).is(http.StatusOK, "Has anyone here", "4 of 5")

		s.Set("replies", "review")
		draft := agent.Call("post_now", apptest.Args{"social_account_id": s.Practice(), "description": "Also", "reply_to": question})
		b.get(home+"/posts/"+draft.Get("event_id").Str).is(http.StatusOK, "practice-reader", "Where can I read more")

		asked := agent.Call("edit_published_post", apptest.Args{"post_id": id, "description": "Rye"}).Get("amendment_id").Str
		b.post(path+"/reword", "part", "1", "wording", "Oat <b>bread").is(http.StatusOK, "already").lacks("has the new text")
		b.get(path).is(http.StatusOK, "Approve the edit", asked)
		b.get(home).is(http.StatusOK, "Edits and take-downs to approve")
		b.get(home+"/review").is(http.StatusOK, "Where can I read more", "asks to edit this post", "Oat <b>bread", "Rye", asked)
		b.post(path+"/amendment", "amendment", asked, "decision", "reject", "note", "Oat is right").is(http.StatusOK, "Oat is right")
		b.post(path+"/unpublish").is(http.StatusOK, "taken down", "Removed").lacks("Take it down", "Edit part")

		s.CLI("post", "Spelt", "--to", "practice", "--batch", "week")
		s.CLI("post", "Barley", "--to", "practice", "--batch", "week")
		batch := agent.Call("unpublish_posts", apptest.Args{"batch_id": "week"}).Get("#.amendment_id").Array()
		b.get(home+"/review").is(http.StatusOK, `id="week"`, "Approve these 2")
		b.post(home+"/review/amendment", "amendment", batch[0].Str, "amendment", batch[1].Str, "decision", "approve").
			is(http.StatusOK, "taken down").lacks("Barley")
		s.Contains(s.CLI("posts", "list", "--batch", "week").Get("#.status").Raw, `["removed","removed"]`)
		b.post(home+"/compose", "account", s.Practice(), "text0", strings.Repeat("Oat bread. ", 500), "split", "on", "do", "draft").is(http.StatusOK)

		account, _ := s.Connect(blueskytest.Fixture())
		onBluesky := s.CLI("post", "Rye", "--to", account).Get("id").Str
		b.get(home+"/posts/"+onBluesky).is(http.StatusOK, "cannot edit a post on Bluesky", "Take it down").lacks("Edit the text")
	})
}

func TestAStalePageDoesNotOverwriteALivePostsNewerText(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite(t)
		b := s.operator()
		id := s.CLI("post", "Oat braed", "--to", "practice").Get("id").Str
		opened := b.get(home + "/posts/" + id)
		s.CLI("posts", "edit", id, "--text", "Oat bread, 4 euros")

		refused := b.submit(opened, "/reword", "wording", "Oat bread").is(http.StatusConflict, "changed meanwhile", "4 euros", "Oat bread</textarea>")
		if text := s.stored(id).Text; text != "Oat bread, 4 euros" {
			t.Fatalf("the newer text became %q", text)
		}
		b.submit(refused, "/reword", "wording", "Oat bread, 5 euros").is(http.StatusOK, "has the new text")

		// An edit that still waits for the network is a newer one too.
		opened = b.get(home + "/posts/" + id)
		s.CLI("pause")
		s.CLI("posts", "edit", id, "--text", "Oat bread, 6 euros")
		refused = b.submit(opened, "/reword", "wording", "Oat").is(http.StatusConflict, "changed meanwhile", "6 euros")
		b.submit(refused, "/reword", "wording", "Oat").is(http.StatusOK, "queued")

		s.CLI("resume")
		s.CLI("posts", "unpublish", id)
		b.submit(refused, "/reword", "wording", "My last words").is(http.StatusConflict, "taken down", "My last words")
	})
}

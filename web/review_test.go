package web_test

import (
	"html"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"postern/db"
	"postern/internal/test/apptest"
	"postern/web"
)

const review = home + "/review"

// press sends, as a browser would, the nth form that has a button with the label.
func (b *browser) press(shown page, label string, nth int, fields ...string) page {
	b.T.Helper()
	forms := regexp.MustCompile(`(?s)<form id="([^"]+)"[^>]* action="([^"]+)".*?</form>`).FindAllStringSubmatch(shown.Body.String(), -1)
	forms = slices.DeleteFunc(forms, func(form []string) bool {
		return !strings.Contains(regexp.MustCompile(`<[^>]+>`).ReplaceAllString(strings.ReplaceAll(form[0], "</button>", "|"), ""), label+"|")
	})
	if nth >= len(forms) {
		b.T.Fatalf("%d forms have the button %q: %s", len(forms), label, shown.main())
	}
	for _, seen := range regexp.MustCompile(`name="seen" value="([^"]+)" form="`+forms[nth][1]+`"`).FindAllStringSubmatch(shown.text(), -1) {
		fields = append(fields, "seen", seen[1])
	}
	for _, hidden := range regexp.MustCompile(`type="hidden" name="(\w+)" value="([^"]*)"`).FindAllStringSubmatch(forms[nth][0], -1) {
		fields = append(fields, hidden[1], hidden[2])
	}
	return b.post(html.UnescapeString(forms[nth][2]), fields...)
}

// drafts has an agent make a draft of each text in a batch, a day apart.
func drafts(agent *apptest.Agent, batch string, texts ...string) (ids []string) {
	for i, text := range texts {
		post := apptest.TextPost(agent.App.Practice(), text, time.Duration(i+1)*24*time.Hour).With(apptest.Args{"batch_id": batch})
		ids = append(ids, agent.Call("schedule_post", post).Get("scheduleId").Str)
	}
	return ids
}

func (s *site) expectStatuses(ids []string, want ...db.Status) {
	s.T.Helper()
	for i, id := range ids {
		if got := s.stored(id).Status; got != want[i] {
			s.T.Errorf("post %d is %s, want %s", i, got, want[i])
		}
	}
}

func TestABatchIsApprovedOnlyAsItWasSeen(t *testing.T) {
	s := newSite(t)
	intern, client := s.Agent("--access", "draft"), s.join("users", "invite", "client", "--role", "reviewer")
	ids := drafts(intern, "week 10", "Rye on Monday", "Oat on Tuesday", "Spelt on Wednesday")
	shown := client.get("/review?workspace="+s.Workspace().ID).is(http.StatusOK, `id="week 10"`, "Oat on Tuesday", "By test agent")

	intern.Call("update_post", apptest.Args{"post_id": ids[1], "description": "Free oat on Tuesday"})
	shown = client.press(shown, "Approve these 3", 0).is(http.StatusConflict, "None of the 3 posts was approved", "<ins>Free oat</ins>")
	s.expectStatuses(ids, db.Draft, db.Draft, db.Draft)

	client.press(shown, "Send back", 1, "note", " ").is(http.StatusBadRequest, "what should change")
	shown = client.press(shown, "Send back", 1, "note", "Nothing is <free>").is(http.StatusOK, "Sent back:</strong> Nothing is <free>")
	ids = append(ids, drafts(intern, "week 10", "Added behind their back")...)
	client.press(shown, "Approve all 2 on this page", 0).is(http.StatusOK, "Approved 2 posts")
	s.expectStatuses(ids, db.Scheduled, db.Draft, db.Scheduled, db.Draft)

	intern.Call("update_post", apptest.Args{"post_id": ids[1], "description": "Fresh oat on Tuesday", "first_comment": "Order ahead"})
	shown = client.get(review).is(http.StatusOK, "The last note:</strong> Nothing is <free>", "<del>Free</del><ins>Fresh</ins> oat", "<ins>Order ahead</ins>")
	client.press(shown, "Reject them all", 0, "note", "Next week").is(http.StatusOK, "No draft waits")
	s.expectStatuses(ids, db.Scheduled, db.Cancelled, db.Scheduled, db.Cancelled)
	client.get(home+"/posts/"+ids[1]).is(http.StatusOK, "Rejected.</strong> Next week").lacks("Bring it back")
}

func TestADraftWithNoUsableTimeIsGivenOneAndShowsWhyItWaits(t *testing.T) {
	s := newSite(t)
	intern, client := s.Agent("--access", "draft"), s.join("users", "invite", "client", "--role", "reviewer")
	ids := drafts(intern, "week", "Rye", "Oat")
	untimed := apptest.TextPost(s.Practice(), "Spelt", 0).With(apptest.Args{"draft": true, "batch_id": "week"})
	ids = append(ids, intern.Call("schedule_post", untimed).Get("scheduleId").Str)
	flagged := s.stored(ids[0])
	flagged.RequireApproval("rules", "It links to another site.")
	s.Write(func(tx *db.Tx) error { return tx.SavePost(&flagged) })

	shown := client.get(review).is(http.StatusOK, "No time yet", "It links to another site.")
	client.press(shown, "Approve these 2", 0, "at", "now").is(http.StatusForbidden, "A reviewer cannot move a post")
	shown = client.press(shown, "Approve these 2", 0).is(http.StatusOK)
	s.expectStatuses(ids, db.Scheduled, db.Scheduled, db.Draft)
	client.press(shown, "Approve for this time", 0, "at", "2099-01-01T09:00").is(http.StatusOK, "Approved 1 post")
	if got := s.stored(ids[2]).ScheduledAt.UTC().Year(); got != 2099 {
		t.Errorf("it is scheduled for %d", got)
	}
}

func TestTheComposersVersionsAreOneBatchThatIsEditedAndCleanedUpTogether(t *testing.T) {
	s := newSite(t)
	operator, first := s.operator(), s.Practice()
	second := s.CLI("accounts", "add", "practice").Get("id").Str
	compose := func(own string) page {
		return operator.post(home+"/compose", "account", first, "account", second, "do", "draft", "time", "2099-01-01T09:00",
			"text0", "Rye today", "text1", "Until noon", second+":text0", own, second+":text1", " ")
	}
	compose(strings.Repeat("x", 6000)).is(http.StatusBadRequest, "Nothing was stored", strings.Repeat("x", 6000))
	compose("Rye today #bread").is(http.StatusOK, "Saved a draft for 2", "All unsent posts of this batch")
	made := s.allPosts()
	if len(made) != 2 || made[0].Text != "Rye today" || made[1].Text != "Rye today #bread" || made[0].BatchID != made[1].BatchID {
		t.Fatalf("it stored %+v", made)
	}

	shown := operator.get(review)
	if got := strings.Count(shown.text(), `name="text0"`); got != 2 {
		t.Errorf("%d forms edit the text, want each post's and not the batch's", got)
	}
	operator.press(shown, "Save", 2, "text1", strings.Repeat("y", 6000)).is(http.StatusBadRequest, "None of the 2 posts was edited", strings.Repeat("y", 6000))
	operator.press(shown, "Save", 2, "text1", "Until two", "time", "2099-01-02T09:00").is(http.StatusOK, "Edited 2 posts")
	operator.press(shown, "Save", 0, "text0", "From a stale page").is(http.StatusConflict, "changed meanwhile")
	if post := s.stored(made[1].ID); post.Text != made[1].Text || post.Thread[0].Text != "Until two" || post.ScheduledAt.UTC().Day() != 2 {
		t.Errorf("the edit left %+v", post)
	}

	batch := "?batch=" + made[0].BatchID
	operator.post(home+"/compose", "batch", made[0].BatchID, "account", first, "do", "draft", "time", "2099-02-01T09:00", "text0", "Oat")
	operator.post(home+"/posts/shift"+batch, "shift", "1d").is(http.StatusOK, "Done for all 3")
	kept := drafts(s.Agent(), "other", "An agent's")
	operator.post(home+"/posts/cancel?author=operator").is(http.StatusOK, "Done for all 3")
	operator.post(home+"/posts/delete"+batch).is(http.StatusOK, "Done for all 3")
	operator.post(home+"/posts/delete").is(http.StatusBadRequest, "No post is named")
	if left := s.allPosts(); len(left) != 1 || left[0].ID != kept[0] {
		t.Errorf("it left %+v", left)
	}
}

func TestAComparisonHoldsBothTextsWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"rye", "oat", " ", "\n", "é", "e\u0301", "👍🏽", "パン", "#", "4.50", "\u202e"}
	text := func() string {
		var made strings.Builder
		for range random.IntN(400) {
			made.WriteString(pieces[random.IntN(len(pieces))])
		}
		return made.String()
	}
	for range 100 {
		was, is := text(), text()
		var before, after strings.Builder
		for _, run := range web.DiffWords(was, is) {
			if !run.Added {
				before.WriteString(run.Text)
			}
			if !run.Removed {
				after.WriteString(run.Text)
			}
		}
		if before.String() != was || after.String() != is {
			t.Fatalf("comparing %q with %q shows %q and %q", was, is, &before, &after)
		}
	}
}

func TestReviewSaysWhenAnAuthorCannotAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite(t)
		b, writer := s.operator(), s.Agent("--access", "draft")
		id := drafts(writer, "week", "Rye")[0]
		s.CLI("posts", "request-changes", id, "--note", "Name the price")
		b.get(home+"/review").is(http.StatusOK, "who has it now")

		s.CLI("keys", "revoke", s.stored(id).AuthorID)
		s.CLI("keys", "create", s.stored(id).Author, "--access", "draft")
		b.get(home+"/review").is(http.StatusOK, "has ended", "Name the price").lacks("who has it now", "Their next change", "The author reads")
	})
}

func TestAStaleEditOnReviewShowsWhatWasTyped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite(t)
		b, writer := s.operator(), s.Agent("--access", "draft")
		id := drafts(writer, "week", "Rye")[0]
		shown := b.get(home + "/review")
		writer.Call("update_post", apptest.Args{"post_id": id, "description": "Rye, 4 euros"})
		b.press(shown, "Save", 0, "text0", "My words").
			is(http.StatusConflict, "changed meanwhile", "Rye, 4 euros", "You typed: My words").lacks("now is a draft", "Copy what")

		// The editor leaves the page with its draft.
		shown = b.get(home + "/review")
		s.CLI("posts", "approve", id)
		b.press(shown, "Save", 0, "text0", "My words").is(http.StatusConflict, "It is scheduled", "You typed: My words")
	})
}

func TestAPostsPageShowsTheWordingThatAnAgentReplaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite(t)
		writer := s.Agent("--access", "draft")
		id := drafts(writer, "week", "Rye")[0]
		s.CLI("posts", "edit", id, "--text", "Sourdough")
		writer.Call("cancel_scheduled_posts", apptest.Args{"post_ids": []string{id}})
		writer.Call("update_post", apptest.Args{"post_id": id, "description": "Oat"})
		s.operator().get(home+"/posts/"+id).is(http.StatusOK, "<del>Sourdough</del>")
	})
}

package portal_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/audit"
	"postern/internal/test/platformtest"
	"postern/platforms"
)

// callWith runs a tool under a context that the test can end.
func (r *rig) callWith(ctx context.Context, name string, given args) {
	caller, err := r.Callers.Local(access.DefaultWorkspace, access.Publish)
	if err != nil {
		r.T.Fatal(err)
	}
	r.tool(name).Run(ctx, r.NewCall(caller, audit.NewOrigin("stdio"), phrase.Agent), platforms.MustJSON(given))
}

func TestALostReplyIsLookedUpInTheSameCall(t *testing.T) {
	// The clock of a timeless test starts at this time.
	const now = "2000-01-01T00:00:00"
	for _, c := range []struct {
		tool    string
		args    args
		listing string
		id      string
	}{
		{"x_post_tweet", args{"text": "Open", "replyToTweetId": "34", "quoteTweetId": "35"}, `{"data":[
			{"id":"6","text":"Open","created_at":"` + now + `Z","referenced_tweets":[{"type":"replied_to","id":"34"}]},
			{"id":"7","text":"@rye Open https://t.co/a","created_at":"` + now + `Z",
				"referenced_tweets":[{"type":"replied_to","id":"34"},{"type":"quoted","id":"35"}]}]}`, "data.id"},
		{"facebook_create_post", args{"pageId": "22", "message": "Open"}, `{"data":[{"id":"7","message":"Open","created_time":"` + now + `+0000"}]}`, "id"},
		{"facebook_upload_photo", args{"pageId": "22", "imageUrl": picture, "caption": "Open"},
			`{"data":[{"id":"7","message":"Open","created_time":"` + now + `+0000"}]}`, "post_id"},
		{"instagram_publish_post", args{"igUserId": "11", "imageUrl": picture, "caption": "Open"},
			`{"status_code":"PUBLISHED","data":[{"id":"7","caption":"Open","timestamp":"` + now + `+0000"}]}`, "published.id"},
		{"google_business_create_post", args{"accountId": "5", "locationId": "55", "summary": "Open"},
			`{"localPosts":[{"name":"accounts/5/locations/55/localPosts/7","summary":"Open","topicType":"STANDARD","state":"LIVE","createTime":"` + now + `Z"}]}`, "name"},
	} {
		t.Run(c.tool, func(t *testing.T) {
			timeless(t, environment(), func(t *testing.T, r *rig) {
				left := 0
				r.answer = func(w http.ResponseWriter, request *http.Request) error {
					switch {
					case request.Method == http.MethodPost && !strings.HasSuffix(request.URL.Path, "/media"):
						left++
						return platformtest.ErrLostReply
					case left > 0:
						return say(w, http.StatusOK, c.listing)
					}
					return say(w, http.StatusOK, usual)
				}
				answer := r.agent.Call(c.tool, c.args)
				equal(t, "the result has the id: "+answer.Text, strings.HasSuffix(answer.Get(c.id).Str, "7"), true)
				r.Contains(r.scheduler().Expect(answer.Get("postern_post_id").Str, "posted").Text, `"content_id":"7"`)
				equal(t, "publishing requests", left, 1)
			})
		})
	}
}

func TestThePublisherLeavesACallsPostAlone(t *testing.T) {
	timeless(t, nil, func(t *testing.T, r *rig) {
		r.connect(r.Workspace(), "")
		r.Start()
		defer r.Stop()
		r.when("/tweets", func(w http.ResponseWriter) error {
			id := r.only("unconfirmed").ID
			equal(t, "a person's cancel", r.Try("", "posts", "cancel", id).Status, 1)
			r.agent.Refused("x_post_tweet", hello, "may already be public")
			time.Sleep(20 * time.Second)
			return say(w, http.StatusOK, usual)
		})
		r.agent.Call("x_post_tweet", hello)
		time.Sleep(6 * time.Minute)
		r.only("posted")
		equal(t, "requests", len(r.requests), 1)
	})
}

func TestOnlyAReceiptOverrulesAPersonWhoSettledMeanwhile(t *testing.T) {
	for status, answer := range map[string]func(http.ResponseWriter) error{"posted": saying(http.StatusOK, usual), "failed": losing} {
		timeless(t, environment(), func(_ *testing.T, r *rig) {
			r.when("/feed", func(w http.ResponseWriter) error {
				r.CLI("posts", "settle", r.only("unconfirmed").ID, "failed")
				return answer(w)
			})
			r.agent.Try("facebook_create_post", args{"pageId": "22", "message": "Open"})
			r.only(status)
		})
	}
}

func TestACallerWhoLeavesStopsOnlyARequestThatHasNotLeft(t *testing.T) {
	for leavesAt, published := range map[string]int{"/900": 0, "/media_publish": 1} {
		timeless(t, environment(), func(t *testing.T, r *rig) {
			ctx, leave := context.WithCancel(t.Context())
			defer leave()
			r.when(leavesAt, func(w http.ResponseWriter) error {
				leave()
				time.Sleep(20 * time.Second)
				return say(w, http.StatusOK, usual)
			})
			r.callWith(ctx, "instagram_publish_post", reel)
			equal(t, "publishing requests", strings.Count(r.sent(), "media_publish"), published)
			equal(t, "posts", len(r.CLI("posts", "list", "--status", "posted,failed,unconfirmed").Array()), published)
			if published > 0 {
				r.only("posted")
			}
		})
	}
}

func TestAPostUnderReviewIsPostedWithAWarning(t *testing.T) {
	r := newRig(t, environment())
	r.reply(http.StatusOK, `{"name":"accounts/5/locations/55/localPosts/1","state":"PROCESSING"}`)
	answer := r.agent.Call("google_business_create_post", args{"accountId": "5", "locationId": "55", "summary": "Open"})
	r.Contains(r.scheduler().Expect(answer.Get("postern_post_id").Str, "posted").Text, "may yet reject it")
}

func TestAThrottledPostFailsAndNamesTheWait(t *testing.T) {
	r := newRig(t, environment())
	r.when("/tweets", func(w http.ResponseWriter) error {
		w.Header().Set("Retry-After", "90")
		return say(w, http.StatusTooManyRequests, `{}`)
	})
	r.agent.Refused("x_post_tweet", hello, "a wait of 90 seconds", "Nothing was changed")
	r.only("failed")
	equal(t, "second audit row", string(r.AuditRows()[0].Arguments), `{"_outcome":"failed"}`)
}

func TestAPostOfAnUnknownXAccountIsNotRepeatedOnceItIsKnown(t *testing.T) {
	timeless(t, environment(), func(t *testing.T, r *rig) {
		r.when("/me", saying(http.StatusForbidden, `{"detail":"Not on your plan."}`))
		r.when("/tweets", losing)
		r.agent.Refused("x_post_tweet", hello, "may have happened")
		account := r.connect(r.Workspace(), "")["x"]
		r.sent()
		r.agent.Refused("x_post_tweet", args{"text": "Other"}, "Not on your plan", "Nothing was changed")
		r.behave()
		r.agent.Refused("x_post_tweet", hello, "may already be public")
		r.agent.Refused("x_post_tweet", hello.With(args{"account": account}), "may already be public")
		equal(t, "posted", strings.Contains(r.sent(), "POST"), false)
	})
}

func TestADeletedPostIsRemovedAndCanBePostedAgain(t *testing.T) {
	for _, c := range []struct {
		post, remove    string
		posted, removed args
	}{
		{"x_post_tweet", "x_delete_tweet", hello, args{"tweetId": "900"}},
		{"facebook_upload_photo", "facebook_delete_post", args{"pageId": "22", "imageUrl": picture}, args{"postId": "22_7"}},
		{"facebook_upload_photo", "facebook_delete_post", args{"pageId": "22", "imageUrl": picture}, args{"postId": "8"}},
	} {
		r := newRig(t, environment())
		r.when("/photos", saying(http.StatusOK, `{"id":"8","post_id":"22_7"}`))
		id := r.agent.Call(c.post, c.posted).Get("postern_post_id").Str

		r.reply(http.StatusOK, `{"data":{"deleted":false},"success":false}`)
		r.agent.Call(c.remove, c.removed)
		r.only("posted")
		r.reply(http.StatusBadGateway, `{}`)
		r.agent.Refused(c.remove, c.removed, "may have happened")
		r.Contains(r.scheduler().Expect(id, "posted").Text, "may have been deleted")

		r.behave()
		r.sent()
		r.agent.Refused(c.post, c.posted, "may have been deleted", "Nothing was sent")
		r.nothingSent("a repeat of a post that may be gone")
		r.agent.Call(c.remove, c.removed)
		equal(t, "warnings", r.scheduler().Expect(id, "removed").Get("warnings").Raw, `["The post was deleted."]`)
		if _, err := r.Store.LastAsked(id, 0); err == nil {
			t.Error("the figures of a removed post are still due")
		}
		equal(t, "a repeat is a duplicate", r.agent.Call(c.post, c.posted).Get("duplicate").Exists(), false)
	}
}

func TestAThreadIsLiveUntilItsLastPartIsDeleted(t *testing.T) {
	timeless(t, nil, func(t *testing.T, r *rig) {
		account, made := r.connect(r.Workspace(), "")["x"], 0
		r.when("/tweets", func(w http.ResponseWriter) error {
			if made++; made == 3 {
				// The publisher has this thread in hand.
				r.agent.Call("x_delete_tweet", args{"tweetId": "1"})
			}
			return say(w, http.StatusOK, fmt.Sprintf(`{"data":{"id":"%d"}}`, made))
		})
		thread := args{"social_account_id": account, "platform": "x", "post_type": "text", "description": "One", "thread": []args{{"text": "Two"}, {"text": "Three"}}}
		id := r.scheduler().Call("post_now", thread).Get("event_id").Str
		r.Start()
		time.Sleep(5 * time.Second)
		r.Stop()
		shown := r.scheduler().Expect(id, "posted")
		equal(t, "what is live", shown.Get("[content_id,live_parts.#.part,warnings]").Raw, `["2",[2,3],["Part 1 of 3 was deleted."]]`)
		r.agent.Call("x_delete_tweet", args{"tweetId": "3"})
		r.scheduler().Expect(id, "posted")
		r.agent.Call("x_delete_tweet", args{"tweetId": "2"})
		equal(t, "live parts", r.scheduler().Expect(id, "removed").Get("live_parts").Exists(), false)
	})
}

func TestAMessageWhoseAnswerWasLostIsNotSentAgain(t *testing.T) {
	timeless(t, environment(), func(t *testing.T, r *rig) {
		for _, c := range cases {
			hints := r.tool(c.tool).Hints
			if hints.ReadOnly || hints.Idempotent || strings.Contains(r.tool(c.tool).Doc, "daily cap") {
				continue
			}
			r.reply(http.StatusBadRequest, `{"error":{"code":100}}`)
			r.agent.Refused(c.tool, c.args, "Nothing was changed")
			r.answer = func(http.ResponseWriter, *http.Request) error { return platformtest.ErrLostReply }
			r.agent.Refused(c.tool, c.args, "may have happened")
			r.sent()
			r.behave()
			time.Sleep(time.Hour)
			r.agent.Refused(c.tool, c.args, "may have been delivered")
			r.nothingSent(c.tool)

			time.Sleep(11 * time.Hour)
			ctx, leave := context.WithCancel(t.Context())
			r.answer = func(w http.ResponseWriter, _ *http.Request) error {
				leave()
				return say(w, http.StatusOK, usual)
			}
			r.callWith(ctx, c.tool, c.args)
			leave()
			equal(t, c.tool+" after its caller left", r.agent.Call(c.tool, c.args).Get("[duplicate,id]").Raw, `[true,"900"]`)
			equal(t, c.tool+" requests", r.sent(), c.sends)

			time.Sleep(10 * time.Minute)
			r.agent.Call(c.tool, c.args)
			isChat := strings.HasPrefix(c.tool, "whatsapp_")
			equal(t, c.tool+" after its answer is a duplicate", r.agent.Call(c.tool, c.args).Get("duplicate").Bool(), !isChat)
		}
	})
}

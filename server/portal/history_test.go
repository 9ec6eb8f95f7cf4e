package portal_test

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"postern/db"
	"postern/internal/test/platformtest"
)

var (
	reel  = args{"igUserId": "11", "videoUrl": "https://bakery.example/oven.mp4?signature=private"}
	hello = args{"text": "Hello"}
)

func (r *rig) only(status string) db.PostSummary {
	r.T.Helper()
	all, err := r.Store.Posts(db.PostFilter{Scope: db.Scope{WorkspaceID: r.Workspace().ID}, Limit: 10}, db.Statuses...)
	if err != nil || len(all) != 1 || string(all[0].Status) != status {
		r.T.Fatalf("want one %s post, and have %+v (%v)", status, all, err)
	}
	return all[0]
}

func TestPostsEnterTheHistoryOnce(t *testing.T) {
	r := newRig(t, environment())
	published := 0
	for _, c := range cases {
		if !strings.Contains(r.tool(c.tool).Doc, "daily cap") {
			continue
		}
		published++
		id := r.agent.Call(c.tool, c.args).Get("postern_post_id").Str
		r.Contains(r.scheduler().Expect(id, "posted").Text, `"content_id":"900`, c.tool)
		r.sent()
		again := r.agent.Call(c.tool, c.args)
		equal(t, c.tool+" again", again.Get("[duplicate,postern_post_id]").Raw, `[true,"`+id+`"]`)
		r.nothingSent("repeating " + c.tool)
	}
	equal(t, "cases that publish", published, 6)
	equal(t, "history", strings.Count(r.scheduler().Call("list_content_history", nil).Text, `"content_id"`), published)
	equal(t, "accounts shown", len(r.CLI("accounts", "list").Array()), 1)
}

func TestTheCapCountsThePortalAndTheSchedulerTogether(t *testing.T) {
	r := newRig(t, environment())
	account := r.connect(r.Workspace(), "")["x"]
	r.Set("daily_cap", "3")
	queued := r.scheduler().Call("post_now", args{"social_account_id": account, "platform": "x", "post_type": "text", "description": "Hello"})
	equal(t, "a queued post is not sent twice", r.agent.Call("x_post_tweet", hello.With(args{"account": account})).Get("postern_post_id").Str, queued.Get("event_id").Str)
	r.nothingSent("a repeat")
	r.when("/me", saying(http.StatusOK, `{"data":{"id":"33"}}`))
	equal(t, "nor with the environment's token", r.agent.Call("x_post_tweet", hello).Get("postern_post_id").Str, queued.Get("event_id").Str)
	equal(t, "requests", r.sent()+"\n", xWhose)
	r.agent.Call("x_post_tweet", hello.With(args{"replyToTweetId": "1"}))
	r.agent.Call("x_post_tweet", hello.With(args{"replyToTweetId": "2"}))
	equal(t, "one text to two posts", len(r.requests), 2)
	r.sent()
	r.agent.Refused("x_post_tweet", args{"text": "More"}, "daily cap")
	r.nothingSent("a call over the cap")
}

func TestAPostInDoubtIsNeverSentAgain(t *testing.T) {
	for name, answer := range map[string]func(http.ResponseWriter) error{
		"a lost reply": losing,
		"no id":        saying(http.StatusOK, `{"data":{}}`),
		"a crash":      func(http.ResponseWriter) error { panic("the process dies") },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				r := newRig(t, nil)
				account := r.connect(r.Workspace(), "")["x"]
				events := r.WatchEvents()
				r.CLI("webhooks", "disable", r.CLI("webhooks", "list").Get("0.id").Str) // it is only there to log
				r.when("/tweets", answer)
				r.agent.Refused("x_post_tweet", hello)
				post := r.only("unconfirmed")
				r.sent()
				r.behave()
				r.Start()
				time.Sleep(11 * time.Minute)
				r.agent.Refused("x_post_tweet", hello, "unconfirmed")
				r.scheduler().Refused("post_now", args{"social_account_id": account, "platform": "x", "post_type": "text", "description": "Hello"}, "unconfirmed")
				equal(t, "settle again", r.Try("", "posts", "settle", post.ID, "again").Status, 1)
				r.only("unconfirmed")
				r.CLI("posts", "settle", post.ID, "failed")
				r.Contains(r.Try("", "posts", "settle", post.ID, "failed").Err, "call that tool again")
				r.scheduler().Try("retry_posts", args{"post_ids": []string{post.ID}})
				time.Sleep(time.Minute)
				r.Stop()
				r.only("failed")
				r.scheduler().Refused("update_post", args{"post_id": post.ID, "options": args{"portal_call": nil}}, "A portal tool sent this post")
				r.nothingSent("a post in doubt")
				equal(t, "alerts", len(events("post.unconfirmed")), 1)
				r.agent.Call("x_post_tweet", hello)
				equal(t, "once a person has settled it", len(r.requests), 1)
			})
		})
	}
}

func TestARefusedPostFailsAndCanBeRepeated(t *testing.T) {
	r := newRig(t, environment())
	r.Set("daily_cap", "1")
	post := args{"accountId": "5", "locationId": "55", "summary": "Call us"}
	r.reply(http.StatusOK, `{"name":"accounts/5/locations/55/localPosts/1","state":"REJECTED"}`)
	r.agent.Refused("google_business_create_post", post, "content policy", "Nothing was changed")
	equal(t, "sent at", r.only("failed").SentAt, 0)
	r.when("/localPosts", func(http.ResponseWriter) error { return platformtest.ErrNoConnection })
	r.agent.Refused("google_business_create_post", post, "could not be reached", "Nothing was changed")
	r.behave()
	equal(t, "a repeat", r.agent.Call("google_business_create_post", post).Get("duplicate").Exists(), false)
}

func TestALongPostNeedsPremium(t *testing.T) {
	r := newRig(t, environment())
	long := args{"text": strings.Repeat("麦", 141)}
	r.agent.Refused("x_post_tweet", long, "text is too long for X: 282 of 280")
	equal(t, "posted", strings.Contains(r.sent(), "POST"), false)
	r.Env["X_USER_ACCESS_TOKEN"] = "premium-" + mark
	r.when("/me", saying(http.StatusOK, `{"data":{"id":"33","subscription_type":"Premium"}}`))
	r.agent.Call("x_post_tweet", long)
}

func TestInstagramIsAskedAboutItsContainer(t *testing.T) {
	const spamBlock = `{"error":{"message":"Blocked","code":4,"error_subcode":2207051}}`
	for name, tt := range map[string]struct {
		states       []string
		publish      func(http.ResponseWriter) error
		status, says string
	}{
		"it waits":               {[]string{"IN_PROGRESS", "IN_PROGRESS", "FINISHED"}, saying(http.StatusOK, `{"id":"7"}`), "posted", `{"containerId":"900","published":{"id":"7"},`},
		"processing fails":       {[]string{"ERROR"}, nil, "", "could not process the container"},
		"it expires":             {[]string{"EXPIRED"}, nil, "", "expire"},
		"it is never ready":      {[]string{"IN_PROGRESS"}, nil, "", "did not finish in time. Use post_now"},
		"a refusal that is not":  {[]string{"FINISHED", "FINISHED", "PUBLISHED"}, saying(http.StatusBadRequest, spamBlock), "posted", `"published":{}`},
		"a refusal":              {[]string{"FINISHED"}, saying(http.StatusBadRequest, spamBlock), "failed", "Blocked"},
		"a lost reply, and live": {[]string{"FINISHED", "PUBLISHED"}, losing, "posted", "containerId"},
		"a lost reply":           {[]string{"FINISHED"}, losing, "unconfirmed", "may have happened"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				r, states := newRig(t, environment()), tt.states
				r.when("/media_publish", tt.publish)
				r.when("/900", func(w http.ResponseWriter) error {
					state := states[0]
					states = states[min(1, len(states)-1):]
					return say(w, http.StatusOK, `{"status_code":"`+state+`"}`)
				})
				answer := r.agent.Try("instagram_publish_post", reel)
				r.Contains(answer.Text, tt.says)
				equal(t, "is an error", answer.IsError, tt.status != "posted")
				equal(t, "publishing requests", strings.Count(r.sent(), "media_publish"), min(1, len(tt.status)))
				if tt.status != "" {
					equal(t, "a signed address is shown", strings.Contains(r.scheduler().Get(r.only(tt.status).ID).Text, "private"), false)
				}
			})
		})
	}
}

package posts_test

import (
	"bytes"
	"fmt"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"postern/db"
	"postern/internal/service/alerts"
	"postern/internal/test/apptest"
	"postern/platforms/networks/tiktok/tiktoktest"
)

const (
	tiktokHook   = "/api/webhooks/tiktok/publish"
	tiktokStatus = "/status/fetch/"
	videoRef     = `"publish_id":"v_pub_file~v2.0"`
	publicID     = "7400000000000000099"
)

// awaited is a TikTok video whose verdict has not come.
type awaited struct {
	*apptest.Agent
	post   string
	fake   *tiktoktest.Fake
	wire   *apptest.Wire
	events func(string) []db.Delivery
}

func withAwaited(t *testing.T, name string, test func(*testing.T, *awaited)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			app := apptest.New(t, apptest.Options{})
			account, fake := app.Connect(tiktoktest.Fixture())
			a := &awaited{Agent: app.Agent(), fake: fake.(*tiktoktest.Fake), wire: app.Tap(fake), events: app.WatchEvents()}
			a.polls("PROCESSING_UPLOAD")
			a.post = a.Call("post_now", a.PostOf(account, "tiktok", "video", "Shaping")).Get("event_id").Str
			test(t, a)
		})
	})
}

func (a *awaited) polls(status string) {
	a.wire.Reply(tiktokStatus, http.StatusOK, `{"data":{"status":"`+status+`"},"error":{"code":"ok"}}`)
}

func (a *awaited) notify(event, more string) {
	header, body := tiktoktest.Event("post.publish."+event, "{"+videoRef+more+"}", time.Now())
	w := a.App.Request(http.MethodPost, tiktokHook, bytes.NewReader(body), "TikTok-Signature", header.Get("TikTok-Signature"))
	a.App.Contains(fmt.Sprint(w.Code, w.Body), `200 {"received":true}`)
}

func (a *awaited) wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (a *awaited) expectPublic() {
	a.App.T.Helper()
	a.App.Contains(a.Expect(a.post, "posted").Get("url").Str, "https://www.tiktok.com/@cornerbakery/video/"+publicID)
	a.App.Contains(a.Call("list_content_history", nil).Get("0.content_id").Str, publicID)
	if events, uploads := len(a.events(alerts.PostPublished)), a.wire.Count("/init/"); events != 1 || uploads != 1 {
		a.App.T.Errorf("%d events and %d uploads", events, uploads)
	}
}

func TestTikTokWebhook(t *testing.T) {
	withAwaited(t, "settles a post at once, and the first outcome stands", func(_ *testing.T, a *awaited) {
		a.App.Start()
		a.wait(2 * time.Minute)
		a.notify("complete", "")
		a.notify("complete", "")
		a.wait(0)
		a.notify("failed", `,"reason":"spam_risk"`)
		a.Expect(a.post, "posted")
		a.notify("publicly_available", `,"post_id":`+publicID)
		a.expectPublic()
	})
	withAwaited(t, "fails a post, which a later success does not undo", func(_ *testing.T, a *awaited) {
		a.App.Start()
		a.wait(2 * time.Minute)
		a.notify("failed", `,"reason":"spam_risk"`)
		a.notify("publicly_available", `,"post_id":`+publicID)
		a.wait(0)
		a.App.Contains(a.Expect(a.post, "failed").Text, "spam_risk")
	})
	withAwaited(t, "loses to a poll that came first", func(_ *testing.T, a *awaited) {
		a.wire.Reply(tiktokStatus, http.StatusOK, `{"data":{"status":"PUBLISH_COMPLETE","publicaly_available_post_id":[`+publicID+`]},"error":{"code":"ok"}}`) //nolint:misspell // TikTok's spelling
		a.App.RunAfter(0, time.Second)
		a.notify("failed", `,"reason":"spam_risk"`)
		a.expectPublic()
	})
	withAwaited(t, "may come before the post is known", func(_ *testing.T, a *awaited) {
		a.notify("publicly_available", `,"post_id":`+publicID)
		a.App.RunAfter(0, 20*time.Second)
		a.expectPublic()
	})
	withAwaited(t, "may come in the middle of the last poll", func(_ *testing.T, a *awaited) {
		a.wire.Handle(tiktokStatus, func(w http.ResponseWriter, _ *http.Request) {
			a.notify("publicly_available", `,"post_id":`+publicID)
			a.Expect(a.post, "processing")
			a.fake.Refuse(w)
		})
		a.App.RunAfter(0, 20*time.Second)
		a.expectPublic()
	})
	withAwaited(t, "corrects an unconfirmed post", func(_ *testing.T, a *awaited) {
		a.App.RunAfter(0, time.Second)
		a.App.RunAfter(49*time.Hour, 5*time.Minute)
		a.Expect(a.post, "unconfirmed")
		a.notify("publicly_available", `,"post_id":`+publicID)
		a.expectPublic()
	})
	withAwaited(t, "tells that an inbox post is public, after polling has ended", func(_ *testing.T, a *awaited) {
		a.polls("SEND_TO_USER_INBOX")
		a.App.RunAfter(0, time.Second)
		for range 9 {
			a.App.RunAfter(23*time.Hour, time.Second)
		}
		a.App.RunAfter(49*time.Hour, time.Second)
		a.Expect(a.post, "handed_over")
		a.notify("publicly_available", `,"post_id":`+publicID)
		a.expectPublic()
	})
	withAwaited(t, "must be signed", func(t *testing.T, a *awaited) {
		a.App.RunAfter(0, time.Second)
		_, body := tiktoktest.Event("post.publish.complete", "{"+videoRef+"}", time.Now())
		if w := a.App.Request(http.MethodPost, tiktokHook, bytes.NewReader(body)); w.Code != http.StatusBadRequest {
			t.Errorf("status %d", w.Code)
		}
		a.notify("inbox_delivered", "")
		a.App.RunAfter(0, time.Second)
		a.Expect(a.post, "processing")
	})
}

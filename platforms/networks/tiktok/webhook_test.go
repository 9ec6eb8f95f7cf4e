package tiktok_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/tiktok"
	"postern/platforms/networks/tiktok/tiktoktest"
)

func TestWebhookEvents(t *testing.T) {
	env := platformtest.New(t, tiktoktest.Fixture()).Actor.Env
	for _, tt := range []struct {
		event, content string
		want           platforms.Notice
	}{
		{"post.publish.complete", `{"publish_id":"p","publish_type":"INBOX_SHARE"}`, platforms.Notice{Ref: "p"}},
		{"post.publish.publicly_available", `{"publish_id":"p","post_id":` + firstID + `}`, platforms.Notice{Ref: "p", ID: firstID}},
		{"post.publish.failed", `{"publish_id":"p","reason":"spam_risk"}`, platforms.Notice{Ref: "p", Failure: "TikTok did not publish the post: spam_risk."}},
		{"post.publish.failed", `{"publish_id":"p"}`, platforms.Notice{Ref: "p", Failure: "TikTok did not publish the post: no reason given."}},
		{"post.publish.failed", `{"publish_id":"p","reason":"internal"}`, platforms.Notice{}},
		{"post.publish.inbox_delivered", `{"publish_id":"p"}`, platforms.Notice{}},
		{"authorization.removed", `{"reason":1}`, platforms.Notice{}},
	} {
		header, body := tiktoktest.Event(tt.event, tt.content, time.Now())
		if got, err := tiktok.Network.Webhook(env, header, body); err != nil || got != tt.want {
			t.Errorf("%s %s: %+v, %v", tt.event, tt.content, got, err)
		}
	}
}

func TestWebhookSignature(t *testing.T) {
	fixture := tiktoktest.Fixture()
	platformtest.Run(t, "covers the body and the time", fixture, func(t *testing.T, rig *platformtest.Rig) {
		accepted := func(header http.Header, body []byte) bool {
			_, err := tiktok.Network.Webhook(rig.Actor.Env, header, body)
			return err == nil
		}
		signed := func(seconds int) (http.Header, []byte) {
			return tiktoktest.Event("post.publish.complete", `{"publish_id":"p"}`, time.Now().Add(time.Duration(seconds)*time.Second))
		}
		for seconds, want := range map[int]bool{-301: false, -300: true, 300: true, 301: false} {
			if accepted(signed(seconds)) != want {
				t.Errorf("at %d seconds, want %v", seconds, want)
			}
		}
		header, body := signed(0)
		if accepted(header, append(body, ' ')) || accepted(nil, body) {
			t.Error("a changed or unsigned body was accepted")
		}
		fixture.Settings["tiktok_client_secret"] = ""
		if _, err := tiktok.Network.Webhook(rig.Actor.Env, header, body); err == nil || !strings.Contains(err.Error(), "tiktok_client_secret") {
			t.Errorf("with no secret: %v", err)
		}
	})
}

func TestNotices(t *testing.T) {
	platformtest.Run(t, "one with an id settles the post unasked", tiktoktest.Fixture(), func(t *testing.T, rig *platformtest.Rig) {
		post := video(t)
		rig.Publish(post)
		rig.Requests = nil
		wantReceipt(t, rig, rig.Resume(post, &platforms.Notice{Ref: publishID, ID: "42"}), "42", profile+"/video/42")
		if len(rig.Requests) > 0 {
			t.Errorf("%d requests were made", len(rig.Requests))
		}
	})
	fake := &tiktoktest.Fake{}
	platformtest.Run(t, "one with no id still gets a link", against(fake), func(t *testing.T, rig *platformtest.Rig) {
		post := video(t)
		rig.Publish(post)
		time.Sleep(time.Minute)
		fake.PostInbox()
		wantReceipt(t, rig, rig.Resume(post, &platforms.Notice{Ref: publishID}), publishID, profile+"/video/"+firstID)
	})
}

package tiktok_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/tiktok"
	"postern/platforms/networks/tiktok/tiktoktest"
)

func TestOAuth(t *testing.T) {
	for redirect, consentPattern := range map[string]string{
		"http://localhost:8484/api/oauth/callback/tiktok": `\?client_key=app-id&code_challenge=[0-9a-f]{64}&`,
		"https://post.example/api/oauth/callback/tiktok":  `\?client_key=app-id&redirect_uri=.*&scope=user.info.basic%2C`,
	} {
		platformtest.Run(t, redirect, tiktoktest.Fixture(), func(t *testing.T, rig *platformtest.Rig) {
			consent, credential, err := rig.Authorize(redirect)
			if !regexp.MustCompile(consentPattern).MatchString(consent) || err != nil || time.Until(credential.RefreshExpires) != 365*24*time.Hour {
				t.Errorf("consent page %s, credential %+v, error %v", consent, credential, err)
			}
			// The exchange has replaced the session's refresh token.
			if err := rig.Actor.Renew(t.Context()); err == nil || platforms.KindOf(err) != platforms.Reauth {
				t.Errorf("a dead refresh token gave %v", err)
			}
		})
	}
	rig := platformtest.New(t, against(&tiktoktest.Fake{Withheld: []string{"video.upload", "video.publish"}}))
	if _, _, err := rig.Authorize("https://post.example/"); err == nil || !strings.Contains(err.Error(), "granted neither") {
		t.Errorf("a grant that cannot post gave %v", err)
	}
}

func TestIdentify(t *testing.T) {
	account := platformtest.New(t, tiktoktest.Fixture()).Actor.Account
	if account.RemoteID != tiktoktest.OpenID || account.Handle != "cornerbakery" || account.Name != "Corner Bakery" || *account.Followers != 412 {
		t.Errorf("account %+v", account)
	}
	fake := &tiktoktest.Fake{Withheld: []string{"user.info.profile", "user.info.stats", "video.publish"}}
	tokenOnly := against(fake)
	tokenOnly.Settings = nil
	platformtest.Run(t, "a token with few scopes posts to the inbox", tokenOnly, func(t *testing.T, rig *platformtest.Rig) {
		post := video(t)
		rig.Publish(post)
		time.Sleep(time.Minute)
		fake.PostInbox()
		wantReceipt(t, rig, rig.Resume(post, nil), firstID, profile+"/video/"+firstID+"?via=api")
	})
}

func TestADirectPostIsCheckedWhenItIsScheduled(t *testing.T) {
	complete := func(rig *platformtest.Rig, privacy string) error {
		_, err := tiktok.Network.Complete(t.Context(), rig.Actor, platforms.Options{}.With("direct", true).With("privacy", privacy))
		return err
	}
	rig := platformtest.New(t, tiktoktest.Fixture())
	if _, err := tiktok.Network.Complete(t.Context(), rig.Actor, nil); err != nil || len(rig.Requests) > 0 {
		t.Errorf("an inbox post gave %v after %d requests", err, len(rig.Requests))
	}
	if err := complete(rig, "FOLLOWER_OF_CREATOR"); err == nil || !strings.Contains(err.Error(), "Choose one of: PUBLIC_TO_EVERYONE") {
		t.Errorf("a privacy that the account lacks gave %v", err)
	}
	rig.Reply("/query/", 503, "")
	if err := complete(rig, "SELF_ONLY"); err != nil {
		t.Errorf("an outage gave %v", err)
	}
	rig.Reply("/query/", 200, `{"data":{"privacy_level_options":["SELF_ONLY"],"max_video_post_duration_sec":5},"error":{"code":"ok"}}`)
	if err := complete(rig, "SELF_ONLY"); err != nil || !strings.Contains(rig.Problems(tiktoktest.Direct(video(t))), "at most 5s") {
		t.Errorf("the creator's new limit was not kept: %v", err)
	}
	rig = platformtest.New(t, against(&tiktoktest.Fake{Withheld: []string{"video.publish"}}))
	if err := complete(rig, "SELF_ONLY"); err == nil || platforms.KindOf(err) != platforms.Refused || !strings.Contains(err.Error(), "video.publish") {
		t.Errorf("a missing scope gave %v", err)
	}
}

func TestMetrics(t *testing.T) {
	read := tiktok.Network.Analytics.Read
	platformtest.Run(t, "are read by post id or publish id", tiktoktest.Fixture(), func(t *testing.T, rig *platformtest.Rig) {
		rig.Publish(tiktoktest.Direct(video(t)))
		rig.Publish(tiktoktest.Direct(video(t)))
		got, err := read(t.Context(), rig.Actor, []string{firstID, "v_pub_file~v2.1", "v_pub_file~forgotten", "404"})
		figures := platforms.Figures{Views: new(int64(900)), Likes: new(int64(31)), Comments: new(int64(0))}
		if diff := cmp.Diff(map[string]platforms.Figures{firstID: figures, "v_pub_file~v2.1": figures}, got); err != nil || diff != "" {
			t.Error(err, diff)
		}
	})
	rig := platformtest.New(t, against(&tiktoktest.Fake{Withheld: []string{"video.list"}}))
	if _, err := read(t.Context(), rig.Actor, []string{firstID}); err == nil || platforms.KindOf(err) != platforms.Refused {
		t.Errorf("a missing scope gave %v, want a refusal that asks for no reconnect", err)
	}
}

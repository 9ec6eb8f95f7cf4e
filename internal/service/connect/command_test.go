package connect_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"postern/internal/test/apptest"
	"postern/platforms/meta/metatest"
	"postern/platforms/networks/facebook/facebooktest"
	"postern/platforms/networks/mastodon/mastodontest"
	"postern/platforms/networks/pinterest/pinteresttest"
	"postern/platforms/networks/threads/threadstest"
	"postern/platforms/networks/x/xtest"
)

func TestBrowserSignIn(t *testing.T) {
	onSite(t, "lands at serve, once", xtest.Fixture(), func(t *testing.T, s *site) {
		s.announce()
		command := s.add("x")
		back := s.allow(command.consentURL)
		s.Contains(back, "http://127.0.0.1:8484/api/oauth/callback/x?")
		s.visit(strings.Replace(back, "/x?", "/linkedin?", 1), http.StatusGone)
		s.visit(back, http.StatusOK, "terminal")
		s.visit(back, http.StatusGone, "used already")
		s.Contains(command.end(), "Connected cornerbakery (x)")
		if exchanges := s.wire.Count("authorization_code"); exchanges != 1 {
			t.Errorf("%d exchanges", exchanges)
		}
	})
	onSite(t, "uses public_url and the client that it registered", mastodontest.Fixture(), func(_ *testing.T, s *site) {
		s.announce()
		s.Set("public_url", "https://post.example")
		command := s.add("mastodon", "--server", mastodontest.Host)
		back := s.allow(command.consentURL)
		s.Contains(back, "https://post.example/api/oauth/callback/mastodon?")
		s.visit(back, http.StatusOK)
		s.Contains(command.end(), "Connected news@bakery.example")
	})
	onSite(t, "tells of a refusal, as text", xtest.Fixture(), func(t *testing.T, s *site) {
		s.announce()
		command := s.add("x")
		page := s.visit(strings.Replace(s.allow(command.consentURL), "code=", "error=<b>denied&was=", 1), http.StatusForbidden, "&lt;b&gt;denied")
		s.Contains(page.Header().Get("Referrer-Policy"), "no-referrer")
		s.Contains(command.end(), "did not give access", "Nothing was connected")
		if len(s.connected()) > 0 {
			t.Error("an account was connected")
		}
	})
	onSite(t, "expires", xtest.Fixture(), func(_ *testing.T, s *site) {
		s.announce()
		command := s.add("x")
		back := s.allow(command.consentURL)
		time.Sleep(15 * time.Minute)
		s.visit(back, http.StatusGone)
		s.Contains(command.end(), "expired")
	})
	onSite(t, "takes a pasted address", threadstest.Fixture(), func(_ *testing.T, s *site) {
		s.announce()
		s.refused([]string{"threads"}, "public_url", "--redirect", "--token")
		s.refused([]string{"threads", "--redirect", "https://bakery.example/back"}, "not the address")
		command := s.add("threads", "--redirect", "https://bakery.example/back")
		fmt.Fprintln(command.input, s.allow(command.consentURL)+"#_")
		s.Contains(command.end(), "Connected ", "(threads)")
	})
}

func TestCommandListensWithoutServe(t *testing.T) {
	s := newSite(t, xtest.Fixture())
	command := s.add("x", "--listen", "127.0.0.1:0")
	page, err := http.Get(s.allow(command.consentURL))
	if err != nil {
		t.Fatal(err)
	}
	defer page.Body.Close()
	s.Contains(page.Status+command.end(), "200 OK", "Connected cornerbakery (x)")
}

func TestChoosing(t *testing.T) {
	login := func(flags ...string) []string {
		return append([]string{"facebook", "--token", metatest.UserToken}, flags...)
	}
	onSite(t, "among Pages", facebooktest.Fixture(), func(t *testing.T, s *site) {
		s.refused(login(), "several accounts", "Oat Bakery", "Oat Cafe", "--all")
		s.refused(login("--handle", "mill"), `no account called "mill"`, "Oat Bakery", "Oat Cafe")
		if len(s.connected()) > 0 {
			t.Error("an account was connected")
		}
		cafe := s.CLI(append([]string{"accounts", "add"}, login("--handle", "oat cafe")...)...)
		s.Contains(cafe.Raw, "Oat Cafe")
		all := s.CLI(append([]string{"accounts", "add"}, login("--all")...)...)
		if s.Contains(all.Raw, cafe.Get("id").Str); len(all.Array()) != 2 || len(s.connected()) != 2 {
			t.Errorf("--all gave %s", all.Raw)
		}
	})
}

func TestFlags(t *testing.T) {
	onSite(t, "what is missing is named", mastodontest.Fixture(), func(_ *testing.T, s *site) {
		s.announce()
		s.refused([]string{"mastodon"}, "--server is missing")
		s.refused([]string{"linkedin"}, "linkedin.com/developers", "settings set linkedin_client_id", "--token")
		s.refused([]string{"bluesky", "--handle", "bakery.bsky.social"}, "--password is missing")
		s.refused([]string{"x", "--refresh-token", "r"}, "--token is missing")
		s.refused([]string{"x", "--token", "t", "--expires-in", "soon"}, "--expires-in")
	})
	onSite(t, "an expired token is renewed, and the new one kept", xtest.Fixture(), func(t *testing.T, s *site) {
		s.fake.ExpireToken()
		id := s.CLI("accounts", "add", "x", "--token", "x-access-1", "--refresh-token", "x-refresh-1").Get("id").Str
		s.fake.ExpireToken()
		s.Agent().Call("post_now", apptest.TextPost(id, "Rye", 0).With(apptest.Args{"platform": "x"}))
		s.RunAfter(0, time.Second)
		if len(s.fake.Published()) != 1 || s.wire.Count("x-refresh-1") != 1 {
			t.Errorf("published %q; the first refresh token was sent %d times", s.fake.Published(), s.wire.Count("x-refresh-1"))
		}
	})
	onSite(t, "options become defaults, and are checked first", pinteresttest.Fixture(), func(t *testing.T, s *site) {
		s.refused([]string{"pinterest", "--token", "access-token-0", "--option", "bord_id=1"}, `"board_id"`)
		if s.wire.Count("") > 0 {
			t.Error("the network was asked")
		}
		added := s.CLI("accounts", "add", "pinterest", "--token", "access-token-0", "--option", "board_id=7")
		s.Contains(added.Get("default_options").Raw, `"board_id":"7"`)
	})
}

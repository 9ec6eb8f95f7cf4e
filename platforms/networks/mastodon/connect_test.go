package mastodon_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"postern/internal/lib/safehttp"
	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/mastodon"
	"postern/platforms/networks/mastodon/mastodontest"
)

func TestServerSpellingsAreOneAccount(t *testing.T) {
	for _, server := range []string{"social.example", " Social.Example/ ", "https://social.example:443", "https://social.example/@news"} {
		spelled := fixture
		spelled.Login.Account.Server = server
		got := platformtest.New(t, spelled).Actor.Account
		if got.Server != "https://social.example" || got.RemoteID != "social.example/"+mastodontest.UserID || got.Handle != "news@bakery.example" || *got.Followers != 12 {
			t.Errorf("%q gave %+v", server, got)
		}
	}
}

func TestConnectingFails(t *testing.T) {
	server := func(name string) func(*platformtest.Rig) {
		return func(rig *platformtest.Rig) { rig.Actor.Account.Server = name }
	}
	for name, tt := range map[string]struct {
		change func(*platformtest.Rig)
		want   string
	}{
		"no server":       {server(""), "Give it as a host name"},
		"a handle":        {server("@news@social.example"), "Give it as a host name"},
		"another scheme":  {server("ftp://social.example"), "Give it as a host name"},
		"no such API":     {server("bakery.example"), "does not answer as a Mastodon server"},
		"a web page":      {func(rig *platformtest.Rig) { rig.Reply("", 200, "<html>") }, "does not answer as a Mastodon server"},
		"an app's token":  {func(rig *platformtest.Rig) { rig.Reply("", 422, `{"error":"no user"}`) }, "not a user's"},
		"a revoked token": {func(rig *platformtest.Rig) { rig.Fake.ExpireToken() }, "did not accept"},
		"a handle's domain": {func(rig *platformtest.Rig) {
			rig.Intercept = func(w http.ResponseWriter, r *http.Request) error {
				http.Redirect(w, r, "https://toot.example/", http.StatusMovedPermanently)
				return nil
			}
		}, "redirects to toot.example"},
	} {
		platformtest.Run(t, name, fixture, func(t *testing.T, rig *platformtest.Rig) {
			tt.change(rig)
			if _, err := mastodon.Network.Identify(t.Context(), rig.Actor); err == nil || !strings.Contains(err.Error(), tt.want) {
				t.Errorf("got %v, want %q", err, tt.want)
			}
		})
	}
}

func TestServerIsGuarded(t *testing.T) {
	listener := httptest.NewServer(new(mastodontest.Fake))
	defer listener.Close()
	var allowed safehttp.Hosts
	s := &platforms.Actor{Network: mastodon.Network, Account: platforms.Account{Server: listener.URL}, Credential: fixture.Login.Credential}
	s.Guarded = safehttp.Guard{Setting: "private_hosts", Exceptions: func() safehttp.Hosts { return allowed }}.Client()
	if _, err := mastodon.Network.Identify(t.Context(), s); err == nil || !strings.Contains(err.Error(), "private_hosts") {
		t.Errorf("got %v, want the guard's refusal", err)
	}
	allowed, _ = safehttp.ParseHosts(listener.Listener.Addr().String())
	if found, err := mastodon.Network.Identify(t.Context(), s); err != nil || found[0].Account.Server != listener.URL {
		t.Errorf("as an exception: %+v, %v", found, err)
	}
}

func TestOAuth(t *testing.T) {
	const redirect, verifier = "http://127.0.0.1:8484/api/oauth/callback/mastodon", "a-verifier-of-at-least-forty-three-characters"
	rig := platformtest.New(t, fixture)
	s := rig.Actor
	s.Account, s.Credential, s.Fixed = fixture.Login.Account, platforms.Credential{}, nil
	flow, err := mastodon.Network.OAuth(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	if flow.ClientID, flow.ClientSecret, err = flow.Register(t.Context(), redirect); err != nil {
		t.Fatal(err)
	}
	consent := httptest.NewRecorder()
	rig.Fake.ServeHTTP(consent, httptest.NewRequest(http.MethodGet, flow.ConsentURL(redirect, "state", verifier), nil))
	back, _ := url.Parse(consent.Header().Get("Location"))
	code := back.Query().Get("code")

	if _, err := flow.Exchange(t.Context(), s, code, redirect, "another verifier"); err == nil {
		t.Error("the wrong verifier was taken")
	}
	got, err := flow.Exchange(t.Context(), s, code, redirect, verifier)
	if err != nil || got.Token != mastodontest.Token || !got.Expires.IsZero() {
		t.Errorf("got %+v, %v, after the consent page said %s", got, err, consent.Body)
	}
}

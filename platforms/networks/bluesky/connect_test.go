package bluesky_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/bluesky"
	"postern/platforms/networks/bluesky/blueskytest"
)

var password = platforms.Credential{Password: blueskytest.Password}

func (r rig) connect(account platforms.Account, credential platforms.Credential) (platforms.Identity, error) {
	s := &platforms.Actor{Env: r.Actor.Env, Network: bluesky.Network, Account: account, Credential: credential}
	identities, err := bluesky.Network.Identify(r.Context(), s)
	if err != nil {
		return platforms.Identity{}, err
	}
	return identities[0], nil
}

// closed is a client that a test expects to go unused.
type closed struct{}

func (closed) RoundTrip(*http.Request) (*http.Response, error) {
	return nil, platformtest.ErrNoConnection
}

func TestConnecting(t *testing.T) {
	run(t, "a handle leads to its server", func(r rig) {
		got, err := r.connect(platforms.Account{Handle: " @Bakery.bsky.social"}, password)
		if a := got.Account; err != nil || a.RemoteID != blueskytest.DID || a.Server != "https://"+blueskytest.Host || a.Name != "The Bakery" || *a.Followers != 120 {
			r.Fatalf("got %+v, %v", a, err)
		}
		if c := got.Credential; c.Password != blueskytest.Password || time.Until(c.Expires) != 2*time.Hour || time.Until(c.RefreshExpires) != 90*24*time.Hour {
			r.Errorf("credential %+v", c)
		}
	})
	run(t, "a token alone leads to its server", func(r rig) {
		got, err := r.connect(platforms.Account{}, platforms.Credential{Token: r.Actor.Credential.Token})
		if err != nil || got.Account.Handle != blueskytest.Handle || got.Credential.Expires.IsZero() || r.fake.Logins() != 1 {
			r.Errorf("got %+v, %v", got, err)
		}
	})
	runOn(t, "http://pds.example:2583/", "a named server is kept, and guarded", func(r rig) {
		r.Actor.Fixed = &http.Client{Transport: closed{}}
		r.fake.ExpireToken()
		r.send(platformtest.Text("Hello @" + blueskytest.OtherHandle))
		for _, sent := range r.Requests {
			if !strings.HasPrefix(sent.URL.String(), "http://pds.example:2583/xrpc/") {
				r.Errorf("a request went to %s", sent.URL)
			}
		}
	})
	run(t, "did:web is read through the guard", func(r rig) {
		r.Actor.Fixed = &http.Client{Transport: closed{}}
		r.answer("/.well-known/did.json", 1, reply(200, `{"service":[{"id":"#other","serviceEndpoint":{}},{"id":"#atproto_pds","serviceEndpoint":"https://pds.example"}]}`))
		_, _ = r.connect(platforms.Account{Handle: "did:web:bakery.example"}, password)
		if len(r.Requests) != 2 || r.Requests[0].Host != "bakery.example" || r.Requests[1].Host != "pds.example" {
			r.Errorf("requests %+v", r.Requests)
		}
	})
	run(t, "no profile is needed", func(r rig) {
		r.answer("getProfile", 1, reply(400, `{"error":"InvalidRequest"}`))
		if got, err := r.connect(platforms.Account{Handle: blueskytest.Handle}, password); err != nil || got.Account.Name != blueskytest.Handle {
			r.Errorf("got %+v, %v", got.Account, err)
		}
	})
}

func TestConnectingIsRefused(t *testing.T) {
	run(t, "the password stays home if the account disowns the handle", func(r rig) {
		r.answer("resolveHandle", 1, reply(200, `{"did":"`+blueskytest.DID+`"}`))
		if _, err := r.connect(platforms.Account{Handle: "old.bsky.social"}, password); err == nil || r.count("createSession") != 0 {
			r.Errorf("%d logins: %v", r.count("createSession"), err)
		}
	})
	for want, account := range map[string]platforms.Account{
		"Give the whole handle": {Handle: "orders@example.com"},
		"has no account":        {Handle: "nobody.bsky.social"},
		"with no path":          {Handle: blueskytest.Handle, Server: "https://bsky.app/profile/bakery"},
		"needs a handle":        {Server: "pds.example"},
		"Make an app password":  {Handle: blueskytest.Handle},
	} {
		run(t, want, func(r rig) {
			if _, err := r.connect(account, platforms.Credential{Password: "wrong-password"}); err == nil || !strings.Contains(err.Error(), want) {
				r.Errorf("got %v", err)
			}
		})
	}
}

func TestRefreshing(t *testing.T) {
	const pastRefresh = 91 * 24 * time.Hour
	post := platformtest.Text("Hello")
	run(t, "an outage leads to no login", func(r rig) {
		before := r.Actor.Credential.RefreshToken
		time.Sleep(3 * time.Hour)
		r.answer("refreshSession", 1, reply(503, ""))
		if r.send(post); r.fake.Logins() != 1 || r.Actor.Credential.RefreshToken == before {
			r.Errorf("%d logins, or the refresh token is the old one", r.fake.Logins())
		}
	})
	run(t, "an ended session logs in again", func(r rig) {
		r.Actor.Account.Handle = "old.bsky.social"
		time.Sleep(pastRefresh)
		if r.send(post); r.fake.Logins() != 2 {
			r.Errorf("%d logins", r.fake.Logins())
		}
	})
	for name, password := range map[string]string{"a revoked": "revoked-password", "no": ""} {
		run(t, "an ended session with "+name+" password needs a reconnect", func(r rig) {
			r.Actor.Credential.Password = password
			time.Sleep(pastRefresh)
			r.wantFailure(post, platforms.Reauth, "app password")
		})
	}
}

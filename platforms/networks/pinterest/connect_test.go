package pinterest_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/pinterest"
	"postern/platforms/networks/pinterest/pinteresttest"
)

const redirect = "http://localhost:8484/api/oauth/callback/pinterest"

func TestOAuth(t *testing.T) {
	fixture := pinteresttest.Fixture()
	platformtest.Run(t, "exchange and refresh", fixture, func(t *testing.T, rig *platformtest.Rig) {
		consent, credential, err := rig.Authorize(redirect)
		if !strings.Contains(consent, "boards%3Awrite%2Cpins%3Aread") || strings.Contains(consent, "code_challenge") {
			t.Errorf("consent page %s", consent)
		}
		if err != nil || time.Until(credential.RefreshExpires) != 60*24*time.Hour || !strings.Contains(rig.Bodies("/token")[0], "continuous_refresh=true") {
			t.Errorf("credential %+v, error %v", credential, err)
		}
		// The exchange has replaced the session's refresh token.
		if err := rig.Actor.Renew(t.Context()); err == nil || platforms.KindOf(err) != platforms.Reauth {
			t.Errorf("a dead refresh token gave %v", err)
		}
		rig.Actor.Credential = credential
		if err := rig.Actor.Renew(t.Context()); err != nil || rig.Actor.Credential.RefreshToken == credential.RefreshToken {
			t.Errorf("the refresh token was not rotated: %v", err)
		}
		fixture.Settings["pinterest_client_secret"] = "mistyped"
		if err := rig.Actor.Renew(t.Context()); err == nil || platforms.KindOf(err) != platforms.Refused {
			t.Errorf("a wrong secret gave %v", err)
		}
	})
	rig := platformtest.New(t, pinteresttest.Fixture())
	rig.Reply("/token", 200, `{"access_token":"narrow-token","scope":"user_accounts:read,boards:read,pins:read,pins:write"}`)
	if _, _, err := rig.Authorize(redirect); err == nil || !strings.Contains(err.Error(), "did not grant boards:write.") {
		t.Errorf("a grant that cannot post gave %v", err)
	}
}

func TestATokenConnectsWithNoSettings(t *testing.T) {
	fixture := pinteresttest.Fixture()
	fixture.Settings = nil
	account := platformtest.New(t, fixture).Actor.Account
	if account.RemoteID != "2783136121146311751" || account.Handle != "cornerbakery" || account.Name != "Corner Bakery" || *account.Followers != 58 {
		t.Errorf("account %+v", account)
	}
}

func TestSandbox(t *testing.T) {
	fixture := against(&pinteresttest.Fake{Trial: true, Sandbox: true, Boards: []platforms.Board{{ID: "1"}}})
	fixture.Settings["pinterest_sandbox"] = "on"
	platformtest.Run(t, "an account stays in it when the setting changes", fixture, func(t *testing.T, rig *platformtest.Rig) {
		fixture.Settings["pinterest_sandbox"] = "off"
		rig.Fake.ExpireToken()
		post := pin(nil, platformtest.Image(t, 8, 8))
		if outcome := rig.Publish(post); outcome.Status != platforms.Posted {
			t.Errorf("outcome %+v", outcome)
		}
		if notes := pinterest.Network.Notes(rig.Actor.Account, post); len(notes) != 1 || !strings.Contains(notes.For(platformtest.Agent), "not be public") {
			t.Errorf("notes %q", notes)
		}
		if got, err := pinterest.Network.Analytics.Read(t.Context(), rig.Actor, []string{"1"}); err != nil || len(got) > 0 {
			t.Errorf("figures %v, %v", got, err)
		}
	})
}

func TestMetrics(t *testing.T) {
	platformtest.Run(t, "a deleted Pin is left out", pinteresttest.Fixture(), func(t *testing.T, rig *platformtest.Rig) {
		rig.Publish(pinteresttest.Cases(t)[0].Post)
		id := rig.Progress.Receipts()[0].ID
		got, err := pinterest.Network.Analytics.Read(t.Context(), rig.Actor, []string{"404", id})
		want := map[string]platforms.Figures{id: {Views: new(int64(240)), Comments: new(int64(0)), Shares: new(int64(20))}}
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Error(err, diff)
		}
	})
}

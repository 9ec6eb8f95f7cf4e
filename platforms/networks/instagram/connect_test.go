package instagram_test

import (
	"maps"
	"strings"
	"testing"
	"time"

	"postern/internal/lib/duration"
	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/meta/metatest"
	"postern/platforms/networks/instagram"
	"postern/platforms/networks/instagram/instagramtest"
)

func TestInstagramLogin(t *testing.T) {
	platformtest.WithFake(t, instagramtest.Fixture(), func(t *testing.T, rig *rig, fake *fake) {
		s := rig.Actor
		consent, credential, err := metatest.Exchange(t, s, metatest.Code+"#_")
		if err != nil || credential.Token != metatest.ProfileToken || time.Until(credential.Expires) != 60*duration.Day {
			t.Fatalf("credential %+v: %v", credential, err)
		}
		if !strings.HasPrefix(consent, "https://www.instagram.com/oauth/authorize?") || !strings.Contains(consent, "instagram_business_basic%2Cinstagram_business_content_publish") {
			t.Errorf("consent at %s", consent)
		}
		if _, _, err := metatest.Exchange(t, s, "used"); err == nil || !strings.Contains(err.Error(), "already used") {
			t.Errorf("a used code gave %v", err)
		}
		fake.Denied = []string{"instagram_business_content_publish"}
		if _, _, err := metatest.Exchange(t, s, metatest.Code); err == nil || !strings.Contains(err.Error(), fake.Denied[0]) {
			t.Errorf("a declined permission gave %v", err)
		}
		time.Sleep(30 * duration.Day)
		if credential, err = instagram.Network.Refresh(t.Context(), s); err != nil || credential.Token != metatest.RefreshedToken {
			t.Errorf("refreshed to %+v: %v", credential, err)
		}
	})
}

func TestAnAccountReconnectsByItsOwnLogin(t *testing.T) {
	fixture := instagramtest.FacebookFixture()
	maps.Copy(fixture.Settings, metatest.App("instagram"))
	platformtest.WithFake(t, fixture, func(t *testing.T, rig *rig, _ *fake) {
		consent, credential, err := metatest.Exchange(t, rig.Actor, metatest.Code)
		if err != nil || credential.Token != metatest.UserToken || !strings.Contains(consent, "instagram_content_publish") {
			t.Errorf("%s gave %+v: %v", consent, credential, err)
		}
		rig.Actor.Account = platforms.Account{}
		if consent, _, _ = metatest.Exchange(t, rig.Actor, metatest.Code); !strings.HasPrefix(consent, "https://www.instagram.com/") {
			t.Errorf("a new account consents at %s", consent)
		}
	})
}

func TestEveryKindOfTokenReachesTheSameAccount(t *testing.T) {
	for token, want := range map[string]struct{ token, base string }{
		metatest.ProfileToken: {metatest.ProfileToken, "https://graph.instagram.com/v25.0"},
		metatest.UserToken:    {metatest.PageToken, "https://graph.facebook.com/v25.0"},
		metatest.PageToken:    {metatest.PageToken, "https://graph.facebook.com/v25.0"},
	} {
		fixture := instagramtest.Fixture()
		fixture.Login, fixture.Settings = metatest.Login(token), nil
		platformtest.WithFake(t, fixture, func(t *testing.T, rig *rig, _ *fake) {
			s := rig.Actor
			if s.Account.RemoteID != metatest.InstagramID || s.Account.Handle != "oatbakery" || *s.Account.Followers != 412 || s.Credential.Token != want.token || instagram.API(s).Base != want.base {
				t.Errorf("%s gave %+v with %+v at %s", token, s.Account, s.Credential, instagram.API(s).Base)
			}
		})
	}
}

func TestABadTokenNamesBothLogins(t *testing.T) {
	platformtest.WithFake(t, instagramtest.Fixture(), func(t *testing.T, rig *rig, _ *fake) {
		rig.Actor.Credential, rig.Actor.Renew = platforms.Credential{Token: "mistyped-token"}, nil
		_, err := instagram.Network.Identify(t.Context(), rig.Actor)
		if err == nil || platforms.KindOf(err) != platforms.Reauth || !strings.Contains(err.Error(), "By Facebook Login") || strings.Contains(err.Error(), "mistyped") {
			t.Errorf("got %v", err)
		}
	})
}

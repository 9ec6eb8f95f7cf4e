package linkedin_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/linkedin"
	"postern/platforms/networks/linkedin/linkedintest"
)

func TestIdentify(t *testing.T) {
	const (
		member = linkedintest.Member + " Head Baker"
		page   = linkedintest.Page + " Corner Bakery"
		edited = "urn:li:organization:2002 Page 2002"
	)
	tokenOnly := linkedintest.PageFixture()
	tokenOnly.Settings = nil
	for name, tt := range map[string]struct {
		fixture platformtest.Fixture
		want    []string
	}{
		"a member's app":           {linkedintest.Fixture(), []string{member}},
		"a Pages app":              {linkedintest.PageFixture(), []string{page, edited}},
		"a token with no settings": {tokenOnly, []string{member, page, edited}},
	} {
		platformtest.Run(t, name, tt.fixture, func(t *testing.T, rig *platformtest.Rig) {
			identities, err := linkedin.Network.Identify(t.Context(), rig.Actor)
			var got []string
			for _, identity := range identities {
				got = append(got, identity.Account.RemoteID+" "+identity.Account.Name)
			}
			if err != nil || !slices.Equal(got, tt.want) {
				t.Errorf("reached %q (%v), want %q", got, err, tt.want)
			}
		})
	}
	platformtest.Run(t, "a member with no Page", linkedintest.PageFixture(), func(t *testing.T, rig *platformtest.Rig) {
		rig.Reply("/organizationAcls", 200, `{"elements":[]}`)
		if _, err := linkedin.Network.Identify(t.Context(), rig.Actor); err == nil || !strings.Contains(err.Error(), "no Page") {
			t.Errorf("error %v", err)
		}
	})
}

func TestOAuth(t *testing.T) {
	for scope, fixture := range map[string]platformtest.Fixture{
		"scope=openid%20profile%20w_member_social&":       linkedintest.Fixture(),
		"scope=r_basicprofile%20w_organization_social%20": linkedintest.PageFixture(),
	} {
		platformtest.Run(t, scope, fixture, func(t *testing.T, rig *platformtest.Rig) {
			consent, credential, err := rig.Authorize("http://localhost:8484/api/oauth/callback/linkedin")
			if !strings.Contains(consent, scope) || strings.Contains(consent, "code_challenge") {
				t.Errorf("consent page %s", consent)
			}
			if err != nil || credential.Token == "" || time.Until(credential.Expires) != 60*24*time.Hour {
				t.Errorf("credential %+v, error %v", credential, err)
			}
		})
	}
}

func TestOnlyADeadGrantAsksForAReconnect(t *testing.T) {
	for name, tt := range map[string]struct {
		setting, value string
		want           platforms.Kind
	}{
		"a dead refresh token": {"linkedin_product", "pages", platforms.Reauth},
		"a wrong secret":       {"linkedin_client_secret", "mistyped", platforms.Refused},
		"an unknown product":   {"linkedin_product", "page", platforms.Refused},
	} {
		fixture := linkedintest.PageFixture()
		fixture.Settings[tt.setting], fixture.Login.Credential.RefreshToken = tt.value, "revoked-token"
		if err := platformtest.New(t, fixture).Actor.Renew(t.Context()); err == nil || platforms.KindOf(err) != tt.want {
			t.Errorf("%s: error %v, want kind %d", name, err, tt.want)
		}
	}
}

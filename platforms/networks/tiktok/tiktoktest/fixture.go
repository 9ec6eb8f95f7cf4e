package tiktoktest

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/http"
	"testing"
	"time"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/tiktok"
)

// Fixture connects a creator who granted every scope to an audited app.
func Fixture() platformtest.Fixture {
	return platformtest.Fixture{
		Network:  tiktok.Network,
		Fake:     func() platformtest.Fake { return &Fake{} },
		Login:    platforms.Identity{Credential: platforms.Credential{Token: platformtest.IssuedToken, RefreshToken: platformtest.IssuedRefreshToken}},
		Settings: platformtest.AppSettings("tiktok"),
	}
}

// Direct makes a post a direct and public one.
func Direct(post platforms.Post) platforms.Post {
	post.Options = post.Options.With("direct", true).With("privacy", "PUBLIC_TO_EVERYONE")
	return post
}

// Cases has a post of each type.
func Cases(t testing.TB) []platformtest.Case {
	video := platformtest.WithMedia("Shaping a loaf #bread", platformtest.Video(t, 2000))
	photos := platformtest.WithMedia("Today's bake", platformtest.Image(t, 32, 32), platformtest.Image(t, 32, 48))
	photos.Title = "Rye"
	return []platformtest.Case{
		{Name: "inbox video", Post: video, Resends: true, HandsOver: true},
		{Name: "direct video", Post: Direct(video), Resends: true},
		{Name: "inbox photos", Post: photos, Blind: true, HandsOver: true},
		{Name: "direct photos", Post: Direct(photos), Blind: true},
	}
}

// Event is a call to the webhook, signed at the given time. Content is JSON.
func Event(name, content string, at time.Time) (http.Header, []byte) {
	body := fmt.Appendf(nil, `{"client_key":%q,"event":%q,"create_time":%d,"user_openid":%q,"content":%q}`, platformtest.IssuedClientID, name, at.Unix(), OpenID, content)
	mac := hmac.New(sha256.New, []byte(platformtest.IssuedClientSecret))
	fmt.Fprintf(mac, "%d.%s", at.Unix(), body)
	return http.Header{"Tiktok-Signature": {fmt.Sprintf("t=%d,s=%x", at.Unix(), mac.Sum(nil))}}, body
}

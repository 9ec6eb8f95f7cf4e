// Package blueskytest is a strict fake of Bluesky: a PDS, the directory, the
// video service, and a web site to link to.
package blueskytest

import (
	"slices"
	"testing"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/bluesky"
)

// The fake's account, another that can be mentioned, and a page with a preview.
const (
	Handle   = "bakery.bsky.social"
	DID      = "did:plc:bakery234567abcdefghijkl"
	Password = "aaaa-bbbb-cccc-dddd"
	// Host is the server that the directory names. The fake also answers as a PDS on any host that it has no other use for.
	Host = "oyster.us-east.host.bsky.network"

	OtherHandle = "mill.bsky.social"
	OtherDID    = "did:plc:mill234567abcdefghijklmn"

	Page = "https://bakery.example/menu"
)

// Fixture connects by handle and app password.
func Fixture() platformtest.Fixture {
	return platformtest.Fixture{
		Network: bluesky.Network,
		Fake:    func() platformtest.Fake { return New() },
		Login:   platforms.Identity{Account: platforms.Account{Handle: Handle}, Credential: platforms.Credential{Password: Password}},
	}
}

// Cases has one post of each type.
func Cases(t testing.TB) []platformtest.Case {
	t.Helper()
	photo, clip := platformtest.Image(t, 40, 30), platformtest.Video(t, 2000)
	photo.Alt, clip.Alt = "A rye loaf", "Kneading"
	thread := platformtest.Text("Oat bread", "Rye bread", "Spelt bread")
	thread.FirstComment = "Open until six"
	text := platformtest.Text("🍞 Flour from @" + OtherHandle + " #bread")
	text.Options = platforms.Options{}.With("langs", []string{"en"}).With("labels", []string{"graphic-media"})
	return []platformtest.Case{
		{Name: "text", Resends: true, Post: text},
		{Name: "link card", Resends: true, Post: platformtest.Text("Today: " + Page)},
		{Name: "images", Resends: true, Post: platformtest.WithMedia("Two loaves", photo, platformtest.Image(t, 30, 40))},
		{Name: "gallery", Resends: true, Post: platformtest.WithMedia("Five loaves", slices.Repeat([]platforms.Media{photo}, 5)...)},
		{Name: "video", Resends: true, Post: platformtest.WithMedia("At dawn", clip)},
		{Name: "thread", Resends: true, Post: thread},
	}
}

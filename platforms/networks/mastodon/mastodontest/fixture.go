package mastodontest

import (
	"testing"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/mastodon"
)

// Fixture connects with a pasted token.
func Fixture() platformtest.Fixture {
	return platformtest.Fixture{
		Network: mastodon.Network,
		Fake:    func() platformtest.Fake { return new(Fake) },
		Login:   platforms.Identity{Account: platforms.Account{Server: Host}, Credential: platforms.Credential{Token: Token}},
	}
}

// Cases has one post of each type.
func Cases(t testing.TB) []platformtest.Case {
	image := platformtest.Image(t, 64, 48)
	image.Alt = "Three loaves"
	thread := platformtest.Text("A", "B", "B")
	thread.FirstComment = "C"
	thread.Options = thread.Options.With("visibility", "unlisted").With("spoiler_text", "Food").With("language", "en")
	return []platformtest.Case{
		{Name: "text", Post: platformtest.Text("Oat & rye <3 @mill@grain.example https://example.com/menu"), Resends: true},
		{Name: "images", Post: platformtest.WithMedia("Fresh loaves", image, image), Resends: true},
		{Name: "video", Post: platformtest.WithMedia("", platformtest.Video(t, 2000)), Resends: true},
		{Name: "thread", Post: thread, Resends: true},
	}
}

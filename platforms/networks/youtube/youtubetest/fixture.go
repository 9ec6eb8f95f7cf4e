// Package youtubetest is a strict fake of the YouTube Data API.
package youtubetest

import (
	"testing"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/google/googletest"
	"postern/platforms/networks/youtube"
)

// Fixture connects a channel to a new Fake.
func Fixture() platformtest.Fixture {
	return googletest.Fixture(youtube.Network, func() platformtest.Fake { return New() })
}

// Cases has a video with the defaults, and one with every option.
func Cases(t testing.TB) []platformtest.Case {
	plain := platformtest.WithMedia("Shaping a sourdough loaf\nFrom bench to basket.", platformtest.Video(t, 3000))
	full := plain
	full.Title = "Sourdough in ten seconds"
	full.Options = platforms.Options{}.With("privacy", "unlisted").With("tags", []string{"bread", "home baking"}).With("category_id", "26").
		With("made_for_kids", false).With("synthetic_media", true).With("paid_promotion", true).With("notify_subscribers", false)
	return []platformtest.Case{{Name: "video", Post: plain, Resends: true}, {Name: "video with options", Post: full, Resends: true}}
}

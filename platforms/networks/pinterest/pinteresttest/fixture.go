package pinteresttest

import (
	"testing"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/pinterest"
)

// Fixture connects a business account with one board, through an app with Standard access.
func Fixture() platformtest.Fixture {
	return platformtest.Fixture{
		Network: pinterest.Network,
		Fake: func() platformtest.Fake {
			return &Fake{Boards: []platforms.Board{{ID: BoardID, Name: "Bread", Description: "Our loaves", Privacy: "PUBLIC", PinCount: 12}}}
		},
		Login:    platforms.Identity{Credential: platforms.Credential{Token: platformtest.IssuedToken, RefreshToken: platformtest.IssuedRefreshToken}},
		Settings: platformtest.AppSettings("pinterest"),
	}
}

// Cases has a Pin of each type.
func Cases(t testing.TB) []platformtest.Case {
	plain, video := platformtest.Image(t, 32, 48), platformtest.Video(t, 2000)
	described := plain
	described.Alt = "A loaf"
	image := platformtest.WithMedia("Rye, baked today", described)
	image.Title, image.Options = "Rye", platforms.Options{}.With("link", "https://bakery.example/rye")
	cases := []platformtest.Case{
		{Name: "image", Post: image},
		{Name: "images", Post: platformtest.WithMedia("", described, plain)},
		{Name: "video", Post: platformtest.WithMedia("Shaping", video)},
		{Name: "video with a cover", Post: platformtest.WithMedia("Scoring", video, plain)},
	}
	for i, c := range cases {
		cases[i].Post.Options = c.Post.Options.With("board_id", BoardID)
	}
	return cases
}

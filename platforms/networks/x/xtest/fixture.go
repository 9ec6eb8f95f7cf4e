// Package xtest is a strict fake of X's API.
package xtest

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"os"
	"path/filepath"
	"testing"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/x"
)

// Fixture connects an account to a new Fake.
func Fixture() platformtest.Fixture {
	return platformtest.Fixture{
		Network:  x.Network,
		Fake:     func() platformtest.Fake { return New() },
		Login:    platforms.Identity{Credential: platforms.Credential{Token: "x-access-1", RefreshToken: "x-refresh-1"}},
		Settings: map[string]string{"x_client_id": ClientID, "x_client_secret": ClientSecret},
	}
}

// Cases has one post of each type.
func Cases(t testing.TB) []platformtest.Case {
	text := platformtest.Text("Bread & butter <today> at https://bakery.example.com/menu?day=1&hour=2 or bakery.com")
	text.Options = platforms.Options{}.With("reply_settings", "following").With("made_with_ai", true).With("paid_partnership", true)
	thread := platformtest.Text("How we bake, with flour from @oldmill", "First the starter", "Then the oven")
	thread.FirstComment = "Questions welcome"
	described := platformtest.Image(t, 64, 48)
	described.Alt = "A rye loaf"
	return []platformtest.Case{
		{Name: "text", Post: text},
		{Name: "thread", Post: thread},
		{Name: "images", Post: platformtest.WithMedia("", described, platformtest.Image(t, 48, 64))},
		{Name: "GIF", Post: platformtest.WithMedia("Rising", animation(t))},
		{Name: "video", Post: platformtest.WithMedia("Shaping", platformtest.Video(t, 3000))},
	}
}

func animation(t testing.TB) platforms.Media {
	t.Helper()
	frame := image.NewPaletted(image.Rect(0, 0, 16, 16), color.Palette{color.Black, color.White})
	var content bytes.Buffer
	file := filepath.Join(t.TempDir(), "media.gif")
	if err := gif.EncodeAll(&content, &gif.GIF{Image: []*image.Paletted{frame, frame}, Delay: []int{10, 10}}); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, content.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	return platforms.Media{File: file, Type: platforms.GIF, Size: int64(content.Len()), Width: 16, Height: 16, Animated: true}
}

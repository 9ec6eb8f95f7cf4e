package mastodon

import (
	"math/rand/v2"
	"strings"
	"testing"

	"postern/platforms"
)

func TestCount(t *testing.T) {
	for name, tt := range map[string]struct {
		text string
		want int
	}{
		"a flag and an accent count once":    {"🇧🇷e\u0301", 2},
		"a long link":                        {"https://example.com/" + strings.Repeat("a", 200) + "?b=c#d", 23},
		"a short link":                       {"HTTP://a.co", 23},
		"a full stop is not part of a link":  {"https://example.com/menu.", 24},
		"nor is one after the host":          {"https://example.com.", 24},
		"nor a bracket around it":            {"(https://example.com/menu)", 25},
		"but its own brackets are":           {"https://example.com/Rye_(grain)", 23},
		"a bare domain counts as written":    {"example.com/menu", 16},
		"so does an unknown ending":          {"https://shop.invalid/menu", 25},
		"so does a link joined to a word":    {"xhttps://example.com", 20},
		"an international link":              {"https://bäckerei.de/größe", 23},
		"a mention loses its server":         {"@mill@grain.example, @a.b@c.example.", 12},
		"a local mention":                    {"@mill", 5},
		"an email address is not a mention":  {"shop@bakery.example", 19},
		"a mention in a link is of the link": {"https://example.com/@mill@grain.example", 23},
	} {
		if got := unit(23, "").Count(tt.text); got != tt.want {
			t.Errorf("%s: %q counts %d, want %d", name, tt.text, got, tt.want)
		}
	}
	if got := unit(30, "https://a.co").Count("https://a.co"); got != 12+30 {
		t.Errorf("a link in a content warning counts as written: got %d in all", got)
	}
}

func TestCountAddsUpOverWords(t *testing.T) {
	count := unit(23, "").Count
	vocabulary := []string{"rye", "🍞", "https://example.com/a?b=c", "(http://a.co)", "@mill@grain.example", "@", "://", "a@b.co"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		text, want := "A", 1
		for range random.IntN(12) {
			word := vocabulary[random.IntN(len(vocabulary))]
			text += []string{" ", "\n", "\u00a0"}[random.IntN(3)] + word
			want += 1 + count(word)
		}
		if got := count(text); got != want {
			t.Fatalf("%q counts %d, want %d", text, got, want)
		}
	}
}

func TestSameText(t *testing.T) {
	if !sameText("Thanks @Mill", " Thanks @mill@social.example\n") {
		t.Error("the server's own spelling of a status was not recognised")
	}
	if sameText("https://example.com/a", "https://example.com/b") {
		t.Error("two links were taken for one")
	}
}

func TestStockLimits(t *testing.T) {
	got := rules(platforms.Account{}, nil)
	if got.Text.Max != 500 || got.Images.Max != 4 || got.Images.MaxBytes != 16_777_216 || got.Images.MaxPixels != 33_177_600 ||
		got.Videos.MaxBytes != 103_809_024 || got.Videos.MaxPixels != 8_294_400 || got.Videos.Alt.Max != 1500 {
		t.Errorf("got %+v", got)
	}
}

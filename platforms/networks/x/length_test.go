package x

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/xurls/v2"
)

func TestLength(t *testing.T) {
	for name, tt := range map[string]struct {
		text string
		want int
	}{
		"a long link is 23":                   {strings.Repeat("a", 250) + " https://bakery.com/" + strings.Repeat("p", 101), 274},
		"so is a bare domain":                 {"see bakery.de", 27},
		"so is a file with a country's name":  {"main.py", 23},
		"an unknown ending is text":           {"loaf.jpeg", 9},
		"an address is text":                  {"orders.de@bakery.com", 20},
		"a hashtag is text":                   {"#bakery.com", 11},
		"a full stop ends a link":             {"bakery.com/rye.", 24},
		"a link keeps its own brackets":       {"(bakery.com/Rye_(grain))", 25},
		"a port and a query belong":           {"http://bakery.com:8443/a?b=(c)&d=1!", 24},
		"a short link ends with its slug":     {"https://t.co/Ab12's", 25},
		"a bare domain ends at Japanese":      {"パンbakery.jpです", 31},
		"a host may be in any script":         {"https://パン.みんな/", 23},
		"a label over 63 letters is text":     {strings.Repeat("b", 64) + ".com", 68},
		"only a subdomain takes underscores":  {"http://a_b.bakery.com http://a_b.com", 38},
		"a link over 4,096 letters is text":   {"bakery.com/" + strings.Repeat("p", 4086), 4097},
		"CJK is 2":                            {"面包", 4},
		"curly quotes are 1, an ellipsis 2":   {"“a”…", 5},
		"an accent is composed":               {"e\u0301", 1},
		"a joined emoji is 2":                 {"👩🏽\u200d🍳", 2},
		"a flag and a keycap are 2 each":      {"🇮🇪7\ufe0f\u20e3", 4},
		"© is 1 until it is an emoji":         {"©©\ufe0f", 3},
		"marks on an emoji still count":       {"🍞\u0301\u0301", 4},
		"a joiner between letters counts too": {"a\u200db", 3},
		"a Hindi syllable is its code points": {"रोटी", 4},
	} {
		t.Run(name, func(t *testing.T) {
			if got := Length(tt.text); got != tt.want {
				t.Errorf("Length(%q) = %d, want %d", tt.text, got, tt.want)
			}
		})
	}
}

func TestNothingCountsAcrossASpace(t *testing.T) {
	pieces := []string{"https://", "t.co", "bakery", ".", "com", "/", "(", ")", "?", "-", "_", "@", "é", "パン", "みんな", "🍞", "🇮", "\u200d", "1", "\xff"}
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string {
		text := "a"
		for range random.IntN(12) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text[random.IntN(2):]
	}
	for range 5000 {
		a, b := word(), word()
		if got, want := Length(a+" "+b), Length(a)+1+Length(b); got != want {
			t.Fatalf("%q and %q count %d together and %d apart", a, b, got, want)
		}
	}
}

func TestTheDomainListCanBeSearched(t *testing.T) {
	if !slices.IsSorted(xurls.TLDs) {
		t.Error("xurls.TLDs is no longer sorted")
	}
}

// awkward texts, repeated, tempt a matcher to start again at every letter. Each has its weight.
var awkward = map[string]int{
	"a": 1, "a.": 2, "é.": 2, "a-": 2, "http://": 7, "http://あ.": 10, "a.com/(": 24, "a.com/,": 7, "a.com?": 6, "a.com!": 24, "\u0301": 1, "🇮🇪": 2,
}

// A quadratic count of these would outlast the test's time limit.
func TestLengthOfAwkwardText(t *testing.T) {
	for piece, weight := range awkward {
		times := 256 << 10 / len(piece)
		// Normalizing adds a joiner to every 30 marks.
		if got, want := Length(strings.Repeat(piece, times)), weight*times; got < want-1 || got > want+want/20 {
			t.Errorf("%d times %q counts %d, want about %d", times, piece, got, want)
		}
	}
}

func BenchmarkLength4MB(b *testing.B) {
	for piece := range awkward {
		text := strings.Repeat(piece, 4<<20/len(piece))
		b.Run(piece, func(b *testing.B) {
			for b.Loop() {
				Length(text)
			}
		})
	}
}

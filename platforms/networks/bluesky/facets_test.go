package bluesky

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"pgregory.net/rapid"
)

// marked lists each facet as the text that it covers and, after a space, what it stands for.
func marked(text string) []string {
	var all []string
	for _, f := range findFacets(text) {
		all = append(all, strings.TrimSpace(text[f.Index.Start:f.Index.End]+" "+f.Features[0].URI+f.Features[0].Tag))
	}
	return all
}

func TestFacets(t *testing.T) {
	for text, want := range map[string][]string{
		"🍞 é https://example.com/a?b=1#c.":            {"https://example.com/a?b=1#c https://example.com/a?b=1#c"},
		"(see https://example.com/Rye_(grain))":       {"https://example.com/Rye_(grain) https://example.com/Rye_(grain)"},
		"HTTP://example.com!":                         {"HTTP://example.com http://example.com"},
		"Visit example.com, or “shop.example.org/a”.": {"example.com https://example.com", "shop.example.org/a https://shop.example.org/a"},
		"docs.rs/serde www.shop.rs":                   {"docs.rs/serde https://docs.rs/serde", "www.shop.rs https://www.shop.rs"},
		"https://example.com/@mill.test":              {"https://example.com/@mill.test https://example.com/@mill.test"},
		"orders@example.com first.name@example.com":   nil,
		"main.py README.md src/app.io node.js 3.14":   nil,
		"fresh.It is at 10.0.0.1 or shop.local":       nil,
		"ftp://example.com mailto:a@example.com":      nil,
		"@Mill.bsky.social's flour (@oats.test).":     {"@Mill.bsky.social", "@oats.test"},
		"🎉@mill.test、@oats.testさん":                    {"@mill.test", "@oats.test"},
		"@mill @the.mill@example.social":              nil,
		"#bread, #日本語。\u3000＃パン #a_b #🍞":              {"#bread bread", "#日本語 日本語", "＃パン パン", "#a_b a_b", "#🍞 🍞"},
		"#1 #2027! # a#b #️⃣ #...":                    nil,
		"#example.com":                                {"#example.com example.com"},
		"#" + strings.Repeat("é", 64):                 {"#" + strings.Repeat("é", 64) + " " + strings.Repeat("é", 64)},
		"#" + strings.Repeat("é", 65):                 nil,
	} {
		if got := marked(text); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestFacetsCoverExactlyTheirWordsWhateverSurroundsThem(t *testing.T) {
	words := [][2]string{
		{"https://example.com/é", "https://example.com/é https://example.com/é"}, {"example.org", "example.org https://example.org"},
		{"@mill.test", "@mill.test"}, {"#pão", "#pão pão"}, {"👩‍👩‍👧"}, {"🇧🇷"}, {"e\u0301"}, {"パン"}, {"خبز"}, {"a@example.com"}, {"main.py"},
	}
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		var want []string
		for _, word := range rapid.SliceOf(rapid.SampledFrom(words)).Draw(t, "words") {
			text.WriteString(word[0] + rapid.SampledFrom([]string{" ", "\n", ". ", "! ", ", ", "\u00a0", "\u3000"}).Draw(t, "gap"))
			if word[1] != "" {
				want = append(want, word[1])
			}
		}
		if got := marked(text.String()); !slices.Equal(got, want) {
			t.Fatalf("%q: got %q, want %q", &text, got, want)
		}
	})
}

func TestFacetsNeverOverlapOrSplitACharacter(t *testing.T) {
	piece := rapid.OneOf(rapid.SampledFrom([]string{"@", "#", "＃", " ", ".", "/", "https://", "a.com", "(", ")", "\u2003"}), rapid.StringN(1, 2, -1))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(piece, 0, 30).Draw(t, "pieces"), "")
		end := 0
		for _, f := range findFacets(text) {
			covered := text[f.Index.Start:f.Index.End]
			if f.Index.Start < end || !utf8.ValidString(covered) || len(strings.Fields(covered)) != 1 || strings.TrimSpace(covered) != covered {
				t.Fatalf("%q has the facet %+v", text, f)
			}
			end = f.Index.End
		}
	})
}

func TestRecordKeys(t *testing.T) {
	if got := tid(1798761600000000, 7); got != "3n5yvd5cc222b" {
		t.Errorf("tid = %s", got)
	}
	started, seen := time.UnixMicro(1798761600000000), map[string]bool{}
	for part := range 100 {
		name := fmt.Sprint("post-", part)
		key := recordKey(started, name)
		if seen[key] || key >= recordKey(started.Add(time.Millisecond), "next") || key != recordKey(started.Add(time.Microsecond).UTC(), name) {
			t.Fatalf("%s is repeated, out of order or unsteady", key)
		}
		seen[key] = true
	}
}

//go:build outside

package x

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"postern/internal/test/contracttest"
)

type conformanceCase[T any] struct {
	Description, Text string
	Expected          T
}

func conformanceCases[T any](t *testing.T, file string, sections ...string) []conformanceCase[T] {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(contracttest.Folder(t), "x", file))
	if err != nil {
		t.Fatal(err)
	}
	var suite struct{ Tests map[string]yaml.Node }
	if err := yaml.Unmarshal(content, &suite); err != nil {
		t.Fatal(err)
	}
	var all []conformanceCase[T]
	for _, section := range sections {
		var cases []conformanceCase[T]
		node := suite.Tests[section]
		if err := node.Decode(&cases); err != nil || len(cases) == 0 {
			t.Fatalf("%s has %d cases: %v", section, len(cases), err)
		}
		all = append(all, cases...)
	}
	t.Logf("%d cases", len(all))
	return all
}

// WeightedTweetsCounterTest is left out: it is the older count, in which a joined emoji weighs as its parts.
func TestLengthConforms(t *testing.T) {
	type expected struct {
		Length int `yaml:"weightedLength"`
		Valid  bool
	}
	for _, c := range conformanceCases[expected](t, "twitter-text-validate.yml", "WeightedTweetsWithDiscountedEmojiCounterTest", "UnicodeDirectionalMarkerCounterTest") {
		length := Length(c.Text)
		if got := (expected{length, length <= 280 && !strings.ContainsAny(c.Text, forbidden)}); got != c.Expected {
			t.Errorf("%s: got %+v, want %+v", c.Description, got, c.Expected)
		}
	}
}

func TestLinksConform(t *testing.T) {
	for _, c := range conformanceCases[[]string](t, "twitter-text-extract.yml", "urls", "tco_urls_with_params") {
		var got []string
		for _, link := range links(c.Text) {
			got = append(got, c.Text[link.start:link.end])
		}
		if !slices.Equal(got, c.Expected) {
			t.Errorf("%s: got %q, want %q", c.Description, got, c.Expected)
		}
	}
}

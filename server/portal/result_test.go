package portal

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func unscrubbed(text string) string { return text }

func bounded(t *testing.T, result string) gjson.Result {
	t.Helper()
	if !json.Valid([]byte(result)) || len(result) > maxBytes+500 {
		t.Fatalf("%d bytes, or no JSON: %.200s", len(result), result)
	}
	return gjson.Parse(result)
}

func TestCursorsGiveEveryItemOnceInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 25 {
		var want, got []int64
		array := func() string {
			items := make([]string, random.IntN(12))
			for i := range items {
				want = append(want, int64(len(want)))
				items[i] = fmt.Sprintf(`{"n":%d,"text":"%s"}`, len(want)-1, strings.Repeat("é", []int{0, 900, 9000, 30_000}[random.IntN(4)]))
			}
			return "[" + strings.Join(items, ",") + "]"
		}
		pages := map[string]string{"": `{"a":` + array() + `,"nextPageToken":"x:2","b":` + array() + `}`}
		pages["x:2"] = `{"a":` + array() + `,"total":1}`
		for at, first := cursor(""), true; first || at != ""; first = false {
			token, _ := at.parts()
			page := bounded(t, string(googleListing("a", "b").page(unscrubbed, object([]byte(pages[token])), at)))
			for _, n := range slices.Concat(page.Get("a.#.n").Array(), page.Get("b.#.n").Array()) {
				got = append(got, n.Int())
			}
			if page.Get("_more").Exists() && page.Get("nextPageToken").Exists() {
				t.Fatal("a cut page leads past its own rest")
			}
			at = cursor(page.Get("next_cursor").Str)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestALongReplyIsCutAndSaysSo(t *testing.T) {
	for name, reply := range map[string]string{
		"a text":        `{"id":"1","a":"` + strings.Repeat(`\u0001`, 100_000) + `"}`,
		"a nested list": `{"id":"1","a":{"data":[` + strings.Repeat(`{"b":[1,2,3]},`, 20_000) + `1]}}`,
		"many members":  `{"id":"1"` + strings.Repeat(`,"a":"b"`, 20_000) + `}`,
		"a number":      `{"a":` + strings.Repeat("9", 60_000) + `}`,
		"deep nesting":  strings.Repeat(`{"a":`, 20_000) + "1" + strings.Repeat("}", 20_000),
	} {
		result := bounded(t, string(scrubber(unscrubbed).result(object([]byte(reply)), additions{})))
		if !result.Get("_truncated").Exists() || result.Get("id").Str != gjson.Get(reply, "id").Str {
			t.Errorf("%s: %.200s", name, result.Raw)
		}
	}
}

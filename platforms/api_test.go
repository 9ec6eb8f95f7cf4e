package platforms

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
)

func TestReadListIsWholeOnlyIfItSawTheEnd(t *testing.T) {
	pages := map[string]string{
		"":  `{"items": [9, 8], "more": {"next": "b", "link": "…"}, "elsewhere": "loop"}`,
		"b": `{"items": [7, 6], "more": {"next": "c"}}`, "c": `{}`,
		"2": `{"items": [5]}`, "loop": `{"items": [4], "elsewhere": "loop"}`,
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, pages[r.URL.Query().Get("from")])
	}))
	defer server.Close()
	api := API{Actor: &Actor{Network: &Network{Label: "Test"}}, Client: server.Client()}
	for name, tt := range map[string]struct {
		paging       Paging
		oldest       int
		want         []int
		whole, fails bool
	}{
		"to the end":           {paging: Paging{Next: "more.next", MaxPages: 3}, want: []int{9, 8, 7, 6}, whole: true},
		"too many pages":       {paging: Paging{Next: "more.next", MaxPages: 2}, want: []int{9, 8, 7, 6}},
		"to an old item":       {paging: Paging{Next: "more.next", MaxPages: 3}, oldest: 9, want: []int{9, 8}, whole: true},
		"a page with no list":  {paging: Paging{Next: "more.next", MaxPages: 3, AlwaysLists: true}, fails: true},
		"a cursor on the last": {paging: Paging{Next: "more.next", More: "more.link", MaxPages: 2}, want: []int{9, 8, 7, 6}, whole: true},
		"a page that repeats":  {paging: Paging{Next: "elsewhere", MaxPages: 9}, want: []int{9, 8, 4}},
		"by count":             {paging: Paging{PageSize: 2, MaxPages: 3}, want: []int{9, 8, 5}, whole: true},
	} {
		tt.paging.Items, tt.paging.Cursor = "items", "from"
		got, whole, err := ReadList(t.Context(), api, tt.paging, Request{Path: server.URL}, func(n int) bool { return n < tt.oldest })
		if !slices.Equal(got, tt.want) || whole != tt.whole || (err != nil) != tt.fails {
			t.Errorf("%s: got %v, whole %t, error %v", name, got, whole, err)
		}
	}
}

func TestFigurePathsLeaveOutWhatIsNotGiven(t *testing.T) {
	paths := FigurePaths{ID: "id", Views: "views", Likes: "all.likes", Comments: "replies", Shares: "reposts", Quotes: "quotes"}
	got := paths.Read([]json.RawMessage{
		[]byte(`{"id": 7311111111111111111, "views": "12", "all": {"likes": 3.0}, "replies": 0, "reposts": 4, "quotes": 1}`),
		[]byte(`{"id": "bare", "views": null, "quotes": 1}`),
	})
	const want = `{"7311111111111111111":{"Views":12,"Likes":3,"Comments":0,"Shares":5},` +
		`"bare":{"Views":null,"Likes":null,"Comments":null,"Shares":null}}`
	if string(MustJSON(got)) != want {
		t.Errorf("got %s", MustJSON(got))
	}
}

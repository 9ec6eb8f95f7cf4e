package platforms

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
)

func TestReadListIsWholeOnlyIfItSawTheEnd(t *testing.T) {
	pages := map[string]string{
		"": `{"items": [9, 8], "more": {"next": "b"}}`, "b": `{"items": [7, 6], "more": {"next": "c"}}`, "c": `{}`,
		"2": `{"items": [5]}`,
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, pages[r.URL.Query().Get("from")])
	}))
	defer server.Close()
	api := API{Session: &Session{Network: &Network{Label: "Test"}}, Client: server.Client()}
	for name, tt := range map[string]struct {
		paging       Paging
		oldest       int
		want         []int
		whole, fails bool
	}{
		"to the end":          {paging: Paging{Next: "more.next", MaxPages: 3}, want: []int{9, 8, 7, 6}, whole: true},
		"too many pages":      {paging: Paging{Next: "more.next", MaxPages: 2}, want: []int{9, 8, 7, 6}},
		"to an old item":      {paging: Paging{Next: "more.next", MaxPages: 3}, oldest: 9, want: []int{9, 8}, whole: true},
		"a page with no list": {paging: Paging{Next: "more.next", MaxPages: 3, AlwaysLists: true}, fails: true},
		"by count":            {paging: Paging{PageSize: 2, MaxPages: 3}, want: []int{9, 8, 5}, whole: true},
	} {
		tt.paging.Items, tt.paging.Cursor = "items", "from"
		got, whole, err := ReadList(t.Context(), api, tt.paging, Request{Path: server.URL}, func(n int) bool { return n < tt.oldest })
		if !slices.Equal(got, tt.want) || whole != tt.whole || (err != nil) != tt.fails {
			t.Errorf("%s: got %v, whole %t, error %v", name, got, whole, err)
		}
	}
}

package pinterest_test

import (
	"strconv"
	"strings"
	"testing"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/pinterest"
	"postern/platforms/networks/pinterest/pinteresttest"
)

func against(fake *pinteresttest.Fake) platformtest.Fixture {
	fixture := pinteresttest.Fixture()
	fixture.Fake = func() platformtest.Fake { return fake }
	return fixture
}

func withBoards(t *testing.T, count int) *platformtest.Rig {
	fake := &pinteresttest.Fake{}
	for i := range count {
		id := strconv.Itoa(i + 1)
		fake.Boards = append(fake.Boards, platforms.Board{ID: id, Name: "Bread " + id, Privacy: "PUBLIC", PinCount: i})
	}
	return platformtest.New(t, against(fake))
}

func TestChoosingABoard(t *testing.T) {
	for name, tt := range map[string]struct {
		boards, requests int
		given            platforms.Options
		chosen, refusal  string
	}{
		"the only one":             {1, 1, nil, `{"board_id":"1","board_name":"Bread 1"}`, ""},
		"an empty id is none":      {1, 1, option("board_id", ""), `{"board_id":"1","board_name":"Bread 1"}`, ""},
		"an id needs no request":   {2, 0, option("board_id", "7"), `{"board_id":"7"}`, ""},
		"a number is not replaced": {1, 0, option("board_id", 7), `{"board_id":7}`, ""},
		"by name, on a later page": {300, 2, option("board_name", "bread 299"), `{"board_id":"299","board_name":"Bread 299"}`, ""},
		"none":                     {0, 1, nil, "null", "has none"},
		"several are listed":       {2, 1, nil, "null", `one of: 1 ("Bread 1"), 2 ("Bread 2").`},
		"many are cut short":       {30, 1, nil, "null", "or 5 more"},
		"a name that none has":     {1, 1, option("board_name", "Cake"), "null", `no board named "Cake"`},
	} {
		t.Run(name, func(t *testing.T) {
			rig := withBoards(t, tt.boards)
			got, err := pinterest.Network.Complete(t.Context(), rig.Actor, tt.given)
			if string(platforms.MustJSON(got)) != tt.chosen || len(rig.Requests) != tt.requests {
				t.Errorf("chose %s after %d requests", got, len(rig.Requests))
			}
			if (err != nil) != (tt.refusal != "") || err != nil && (platforms.KindOf(err) != platforms.Refused || !strings.Contains(err.Error(), tt.refusal)) {
				t.Errorf("error %v, want %q", err, tt.refusal)
			}
		})
	}
}

func TestBoardsArePaged(t *testing.T) {
	session := withBoards(t, 3).Actor
	first, err := pinterest.Network.Boards(t.Context(), session, 2, "")
	if err != nil || len(first.Boards) != 2 {
		t.Fatalf("first page %+v, %v", first, err)
	}
	last, err := pinterest.Network.Boards(t.Context(), session, 1000, first.Bookmark)
	if want := (platforms.Board{ID: "3", Name: "Bread 3", Privacy: "PUBLIC", PinCount: 2}); err != nil || last.Bookmark != "" || len(last.Boards) != 1 || last.Boards[0] != want {
		t.Errorf("last page %+v, %v", last, err)
	}
}

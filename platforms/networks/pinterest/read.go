package pinterest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/platforms"
)

const (
	maxPage = 250
	// An account can have 2,000 boards.
	maxBoardPages = 8
	maxListed     = 25
)

func readAll[T any](ctx context.Context, s *platforms.Actor, path string, maxPages int) ([]T, error) {
	paging := platforms.Paging{Items: "items", Next: "bookmark", Cursor: "bookmark", MaxPages: maxPages}
	request := platforms.Request{Path: path, Query: platforms.Values("page_size", strconv.Itoa(maxPage))}
	all, _, err := platforms.ReadList[T](ctx, api(s), paging, request, nil)
	return all, err
}

func listBoards(ctx context.Context, s *platforms.Actor, pageSize int, bookmark string) (page platforms.BoardPage, err error) {
	query := platforms.Values("bookmark", bookmark)
	if pageSize > 0 {
		query.Set("page_size", strconv.Itoa(min(pageSize, maxPage)))
	}
	err = api(s).Get(ctx, "/boards", query, &platforms.Members{"items": &page.Boards, "bookmark": &page.Bookmark})
	return page, err
}

// chooseBoard fills in board_id from board_name, or with the account's only board.
func chooseBoard(ctx context.Context, s *platforms.Actor, given platforms.Options) (platforms.Options, error) {
	chosen := platforms.OptionsOf[options](given)
	// A value of the wrong type is left for the check of options to refuse.
	if raw := given["board_id"]; chosen.BoardID != "" || raw != nil && !slices.Contains([]string{`""`, "null"}, string(raw)) {
		return given, nil
	}
	boards, err := readAll[platforms.Board](ctx, s, "/boards", maxBoardPages)
	if err != nil {
		return nil, err
	}
	name := strings.TrimSpace(chosen.BoardName)
	matches := slices.DeleteFunc(slices.Clone(boards),
		func(b platforms.Board) bool { return name != "" && !strings.EqualFold(b.Name, name) })
	switch {
	case len(matches) == 1:
		return given.With("board_id", matches[0].ID).With("board_name", matches[0].Name), nil
	case len(boards) == 0:
		return nil, platforms.Errorf(platforms.Refused,
			"A Pin needs a board, and this Pinterest account has none. Create one on Pinterest.")
	case len(matches) == 0:
		return nil, askForBoard("This Pinterest account has no board named "+fault.Quote(name)+".", boards)
	}
	return nil, askForBoard("The Pin could go to more than one board.", matches)
}

func askForBoard(why string, boards []platforms.Board) error {
	var listed []string
	for _, board := range boards[:min(len(boards), maxListed)] {
		listed = append(listed, fmt.Sprintf("%s (%s)", board.ID, fault.Quote(board.Name)))
	}
	var next phrase.Phrase
	if more := len(boards) - maxListed; more > 0 {
		listed = append(listed, fmt.Sprintf("or %d more", more))
		next = advice.ListBoards
	}
	return platforms.Errorf(platforms.Refused, "%s Set the option board_id to one of: %s.", why, strings.Join(listed, ", ")).Then(next)
}

// Pinterest looks back 90 days at most; one fewer is safe around midnight.
const daysBack = 89

func readFigures(ctx context.Context, s *platforms.Actor, ids []string) (map[string]platforms.Figures, error) {
	figures := map[string]platforms.Figures{}
	if inSandbox(s) {
		return figures, nil
	}
	today := time.Now().UTC()
	query := platforms.Values(
		"start_date", today.AddDate(0, 0, -daysBack).Format(time.DateOnly), "end_date", today.Format(time.DateOnly),
		"metric_types", "IMPRESSION,SAVE,TOTAL_COMMENTS,TOTAL_REACTIONS",
	)
	for _, id := range ids {
		var pin json.RawMessage
		request := platforms.Request{Path: "/pins/" + url.PathEscape(id) + "/analytics", Query: query}
		reply, err := api(s).Do(ctx, request, platforms.Member("all", &pin))
		if reply.Has(http.StatusNotFound) {
			continue
		}
		if err != nil {
			return figures, err
		}
		figures[id] = platforms.FigurePaths{
			Views: "summary_metrics.IMPRESSION", Shares: "summary_metrics.SAVE",
			Likes: "lifetime_metrics.TOTAL_REACTIONS", Comments: "lifetime_metrics.TOTAL_COMMENTS",
		}.Of(pin)
	}
	return figures, nil
}

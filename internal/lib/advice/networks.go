package advice

import "postern/internal/lib/phrase"

// FindBoardID follows a problem with the id of a Pinterest board.
var FindBoardID = phrase.Step{
	Agent:    "list_pinterest_boards gives each board's id.",
	Terminal: "The option board_name chooses a board by its name instead.",
	Page:     "The option board_name chooses a board by its name instead.",
}

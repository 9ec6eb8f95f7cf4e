package advice

import (
	"strings"

	"postern/internal/lib/phrase"
)

// FindBoardID follows a problem with the id of a Pinterest board.
var FindBoardID = phrase.Step{
	Agent:    "list_pinterest_boards gives each board's id.",
	Terminal: "The option board_name chooses a board by its name instead.",
	Page:     "The option board_name chooses a board by its name instead.",
}

// ListBoards follows a refusal that lists only some of an account's boards.
var ListBoards = phrase.Step{Agent: "list_pinterest_boards gives them all."}

// NameServer follows a failure to find the server that hosts an account.
var NameServer = phrase.Step{Terminal: "You can name the account's server with --server."}

// SetApp follows a refusal for want of the operator's own app on a network.
func SetApp(name string) phrase.Step {
	return phrase.Step{Terminal: "Set each of them like this:", Command: "settings set " + name + "_client_id ID"}
}

// ConnectWithout tells a person at a terminal which flags replace the browser.
func ConnectWithout(flags []string) phrase.Step {
	return phrase.Step{Terminal: "To connect without a browser, give --" + strings.Join(flags, " and --") + "."}
}

package advice

import (
	"strings"

	"postern/internal/lib/phrase"
)

// ListAccounts follows an id that is no account's.
var ListAccounts = phrase.Step{
	Agent:    "Take a social_account_id from {list_connections}.",
	Terminal: "Take an id from the list that postern accounts list prints.",
	Page:     "It may have been removed. Choose another.",
}

// ConnectAccount follows the lack of an account on a network.
var ConnectAccount = withArgument(phrase.Step{Terminal: "Add one with:", Command: "accounts add", Page: "Connect one on the Accounts page."})

// Reconnect follows an account whose credential has ended.
var Reconnect = withArgument(phrase.Step{
	Agent:   "Call {request_account_reauth_link} and have its owner follow it.",
	Command: "accounts add",
	Page:    "Choose Reconnect beside it on the Accounts page.",
})

// The steps for connecting an account.
var (
	// FillIn follows something that a network needs, and that was not given.
	FillIn = phrase.Step{Terminal: "Give the flag, or run this at a terminal to be asked.", Page: "Fill in the form and send it again."}
	// MakeRoom follows a plan's limit on accounts.
	MakeRoom = phrase.Step{
		Terminal: "Remove one, or change the plan with postern workspaces set.",
		Page:     "Remove one, or have the operator change the plan.",
	}
	// UseHTTPSCallback follows a network that will not send the browser to a loopback address.
	UseHTTPSCallback = phrase.Step{
		Terminal: "Set one with: postern settings set public_url https://HOST. " +
			"Or run this again with --redirect URL, with an https address that your app allows, and paste the address that you land on.",
		Page: "Signing in by browser needs the operator to set a public URL.",
	}
)

// ServeOrConnect follows a reconnect link that nothing would answer.
var ServeOrConnect = withArgument(phrase.Step{
	Agent:    "A reconnect link needs postern serve. Start it, or have a person run:",
	Terminal: "A reconnect link needs postern serve. Start it, or run:",
	Command:  "accounts add",
})

// FindBoardID follows a problem with the id of a Pinterest board.
var FindBoardID = phrase.Step{
	Agent:    "{list_pinterest_boards} gives each board's id.",
	Terminal: "The option board_name chooses a board by its name instead.",
	Page:     "The option board_name chooses a board by its name instead.",
}

// ListBoards follows a refusal that lists only some of an account's boards.
var ListBoards = phrase.Step{Agent: "{list_pinterest_boards} gives them all."}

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

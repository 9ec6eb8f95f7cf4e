package advice

import "postern/internal/lib/phrase"

// ListAccounts follows an id that is no account's.
var ListAccounts = phrase.Step{
	Agent:    "Take a social_account_id from list_connections.",
	Terminal: "Take an id from the list that postern accounts list prints.",
	Page:     "It may have been removed. Choose another.",
}

// ConnectAccount follows the lack of an account on a network.
func ConnectAccount(network string) phrase.Step {
	return phrase.Step{Terminal: "Add one with:", Command: "accounts add " + network, Page: "Connect one on the Accounts page."}
}

// Reconnect follows an account whose credential has ended.
func Reconnect(network string) phrase.Step {
	return phrase.Step{
		Agent:   "Call request_account_reauth_link and have its owner follow it.",
		Command: "accounts add " + network,
		Page:    "Choose Reconnect beside it on the Accounts page.",
	}
}

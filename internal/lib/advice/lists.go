package advice

import "postern/internal/lib/phrase"

// StartListElsewhere follows a page that starts after a post which is gone.
var StartListElsewhere = phrase.Step{Agent: "Use the id of another row, or from.", Page: "Open the list again."}

// TurnOn follows something that a setting of the folder keeps off.
func TurnOn(setting string) phrase.Phrase {
	command := "To turn it on: postern settings set " + setting + " on"
	return phrase.Step{Agent: command, Terminal: command, Page: "The operator can turn it on under Server."}
}

// SeeTrouble follows a count of the posts that need a person.
var SeeTrouble = phrase.Step{
	Agent:    "Tell the user; get_overview and postern doctor show them.",
	Terminal: "postern doctor shows them.",
	Page:     "Home shows them.",
}

package advice

import "postern/internal/lib/phrase"

// StartListElsewhere follows a page that starts after a post which is gone.
var StartListElsewhere = phrase.Step{Agent: "Use the id of another row, or from.", Page: "Open the list again."}

// TurnOn follows something that a setting of the folder keeps off.
func TurnOn(setting string) phrase.Phrase {
	command := "To turn it on: postern settings set " + setting + " on"
	return phrase.Step{Agent: command, Terminal: command, Page: "The operator can turn it on under Server."}
}

// The notes of an overview.
var (
	NoZoneYet = phrase.Step{
		Agent: "The workspace has no time zone, so local_time is UTC. " +
			"Ask the user for theirs, and give times with an offset or with timezone.",
	}
	NotServing = phrase.Step{Agent: "postern serve is not running, so posts go out only while a stdio agent is."}
)

// SeeTrouble follows a count of the posts that need a person.
var SeeTrouble = phrase.Step{Agent: "Tell the user; get_overview and postern doctor show them."}

// Package advice holds the next steps that differ by audience, a file for each
// subject. Below the interfaces, only it and package field name a tool, an
// argument or a flag.
package advice

import "postern/internal/lib/phrase"

// AskForAccess follows a refusal for too little access.
var AskForAccess = phrase.Step{Agent: "Ask the operator for another key.", Page: "Ask the operator to do it."}

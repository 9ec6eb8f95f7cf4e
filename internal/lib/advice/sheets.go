package advice

import "postern/internal/lib/phrase"

// The steps for a sheet that cannot be imported as it is.
var (
	ChooseAccounts  = phrase.Step{Terminal: "Choose with --to.", Page: "Choose under Accounts."}
	GiveSheetZone   = phrase.Step{Terminal: "Give --timezone, such as Europe/Berlin.", Page: "Give a time zone, such as Europe/Berlin."}
	GiveDateOrder   = phrase.Step{Terminal: "Give --date-order dmy or --date-order mdy.", Page: "Choose the order of dates."}
	IgnoreTheColumn = phrase.Step{
		Terminal: "Or leave the column out with --ignore.", Page: "Or list the column under Columns to leave out.",
	}
	// ListTenants follows an id that is no tenant's.
	ListTenants = phrase.Step{Terminal: "To see them:", Command: "manifests list"}
)

// IgnoreColumn says how to import a sheet without one of its columns, whose name is quoted.
func IgnoreColumn(name string) phrase.Step {
	return phrase.Step{
		Terminal: "Rename or empty it, or leave it out with --ignore " + name + ".",
		Page:     "Rename or empty it, or list it under Columns to leave out.",
	}
}

package importexport

import (
	"slices"
	"strings"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/internal/service/accounts"
	"postern/internal/service/importexport/sheet"
)

// target is an account that a row goes to, or why one that it names cannot be had.
type target struct {
	account db.Account
	err     error
}

// targets finds a row's accounts. The chosen ones take the rows that name none,
// and bound those that do: nothing goes to an account outside them.
func (im *importer) targets(row *sheet.Row) []target {
	if row.NoNetwork && len(row.Accounts) == 0 {
		return []target{{err: fault.New(fault.Invalid, "No network's column is true. Set one.")}}
	}
	key := strings.Join(row.Accounts, ",") + "\n" + strings.Join(row.Networks, ",")
	if found, known := im.knownTargets[key]; known {
		return found
	}
	var found []target
	switch {
	case len(row.Accounts) > 0:
		for _, name := range row.Accounts {
			found = append(found, im.matching(name, row.Networks)...)
		}
	case len(row.Networks) > 0:
		for _, network := range row.Networks {
			found = append(found, im.matching(network, []string{network})...)
		}
	default:
		found = im.matching("", nil)
	}
	im.knownTargets[key] = found
	return found
}

func (im *importer) matching(name string, networks []string) []target {
	var found []target
	var described []string
	for _, account := range im.accounts {
		if isCalled(account, name) && (len(networks) == 0 || slices.Contains(networks, account.Network)) {
			found, described = append(found, target{account: account}), append(described, accounts.Describe(account))
		}
	}
	chosen, wanted := len(im.To) > 0, fault.Quote(name)
	if len(networks) > 0 && name != networks[0] {
		wanted += " on " + fault.Clip(strings.Join(networks, " or "), 80)
	}
	var err error
	switch {
	case len(found) == 1 || len(found) > 1 && chosen:
		return found
	case len(found) > 1 && name == "":
		err = fault.New(fault.Invalid, "The row names no account, and could be for: %s.", strings.Join(described, ", ")).
			Then(advice.ChooseAccounts)
	case len(found) > 1:
		err = fault.New(fault.Invalid, "%s could mean several accounts: %s.", wanted, strings.Join(described, ", ")).Then(advice.ChooseAccounts)
	case chosen:
		err = fault.New(fault.Invalid, "The row is for %s, which is not among the chosen accounts. Choose it too.", wanted).
			Then(advice.IgnoreTheColumn)
	case name == "":
		err = fault.New(fault.Invalid, "The workspace has no account to post to. Connect one first.")
	default:
		err = fault.New(fault.Invalid, "The row is for %s, and the workspace has no such account. Connect it, or correct the row.", wanted)
	}
	return []target{{err: err}}
}

func isCalled(account db.Account, name string) bool {
	name = strings.TrimPrefix(name, "@")
	return name == "" || account.Network == sheet.Network(name) || strings.EqualFold(account.ID, name) || strings.EqualFold(strings.TrimPrefix(account.Handle, "@"), name)
}

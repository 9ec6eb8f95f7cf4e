package portal

import (
	"errors"
	"strings"
	"unicode"

	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/platforms"
	"postern/platforms/meta"
	"postern/server/tool"
)

// arguments are a tool's. The type also says, by the methods below, what must hold before the tool runs.
type arguments interface{ account() string }

// checked arguments have rules that no tag can state.
type checked interface{ check() error }

// targeted arguments name a Page, location or the like, which must be a connected account's own. The id may be left out.
type targeted interface{ target() (argument, id string) }

// confined arguments name something else that a connected account must own.
type confined interface{ confine(*toolCall) error }

// personal arguments can make a read need a user's credential, as every write does.
type personal interface{ needsUser() bool }

type accountIn struct {
	Account string `json:"account" doc:"Which connected account to use, by its id or handle, if there are several. ping lists them."`
}

func (in accountIn) account() string { return in.Account }

type cursorIn struct {
	Cursor cursor `json:"cursor" doc:"The next_cursor of the page before. Keep the other arguments the same." arg:"max=4096"`
}

type limitIn struct {
	Limit int `json:"limit" doc:"How many to list." arg:"min=1,max=100,default=25"`
	cursorIn
}

type listIn struct {
	cursorIn
	accountIn
}

// id is one segment of a path. Google reads a colon as a method's start, and a comma as another id's.
type id string

func (id) Clean(text string) (string, error) {
	onlyDots := strings.Trim(text, ".") == ""
	hasSeparator := strings.ContainsAny(text, `/\?#%:, `)
	hasUnprintable := strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) })
	if onlyDots || hasSeparator || hasUnprintable {
		return "", errors.New(`one id, with no space and none of / \ ? # % : or a comma`)
	}
	return text, nil
}

// path is the id's, or that of something below it.
func (i id) path(below ...string) string { return meta.Path(append([]string{string(i)}, below...)...) }

// Google's ids come bare, or as the names that its lists give.
type (
	accountID  string
	locationID string
	propertyID string
)

func (accountID) Clean(text string) (string, error)  { return bare(text, "accounts/") }
func (locationID) Clean(text string) (string, error) { return bare(text, "locations/") }
func (propertyID) Clean(text string) (string, error) { return bare(text, "properties/") }

func bare(text, prefix string) (string, error) { return id("").Clean(strings.TrimPrefix(text, prefix)) }

// link is a web address.
type link string

func (link) Clean(text string) (string, error) {
	if platforms.CheckLink(phrase.Field{}, text) != nil {
		return "", errors.New("a whole web address, starting with https://")
	}
	return text, nil
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// variableAs reads an id from the environment. An error does not quote it, since it may be a misplaced secret.
func (p *portal) variableAs(variable string, form tool.Form) (string, error) {
	value, err := form.Clean(p.getenv(variable))
	if err != nil {
		return "", fault.New(fault.Invalid, "%s must be %v.", variable, err)
	}
	return value, nil
}

// split reads values separated by commas, and drops the blank ones.
func split(list string) []string {
	var values []string
	for value := range strings.SplitSeq(list, ",") {
		if value = strings.TrimSpace(value); value != "" {
			values = append(values, value)
		}
	}
	return values
}

func invalid(format string, args ...any) error { return fault.New(fault.Invalid, format, args...) }

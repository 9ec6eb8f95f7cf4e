package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"postern/internal/lib/fault"
)

const (
	// maxTitleRows is how far down the header may be, not counting empty rows.
	maxTitleRows = 20
	maxColumns   = 2000
)

var (
	separators     = []rune{',', ';', '\t', '|'}
	separatorNames = map[rune]string{',': "comma", ';': "semicolon", '\t': "tab", '|': "|"}
	// Hootsuite's files may have no header.
	headerless = []string{"Date", "Text", "Link"}
)

// layout is how a file is arranged.
type layout struct {
	separator rune
	headers   []string
	columns   []column
	firstRow  int
	// parts counts the post itself and the thread's columns.
	parts       int
	hasSwitches bool
	// listsComments is for Publer's column, whose cells may hold several.
	listsComments bool
	notes         []string
}

// findLayout takes for the header the row, under any separator, that names the most columns.
func findLayout(text string, ignore []string) (*layout, error) {
	var best, bare *layout
	most := 0
	for _, separator := range separators {
		seen, firstNumeric := 0, 0
		for record := range records(text, separator) {
			if seen++; seen > maxTitleRows || len(record.cells) > maxColumns {
				break
			}
			if record.broken {
				continue
			}
			// With no header, a first row whose date is mistyped must not pass for a title.
			if firstNumeric == 0 && len(record.cells) > 1 && strings.IndexAny(record.cells[0], "0123456789") == 0 {
				firstNumeric = record.number
			}
			_, problem := parseStamp(record.cells[0], "")
			looksLikePost := problem == nil && len(record.cells) > 1 && len(record.cells) <= len(headerless)
			if looksLikePost && bare == nil {
				bare = &layout{separator: separator, headers: headerless, firstRow: cmp.Or(firstNumeric, record.number)}
			}
			if known := countKnown(record.cells); known > most {
				best, most = &layout{separator: separator, headers: record.cells, firstRow: record.number + 1}, known
			}
		}
	}
	switch {
	case bare != nil && most < 2:
		best = bare
		best.notes = []string{fmt.Sprintf("The file has no header, so from row %d its columns are read as date and time, text and link.", best.firstRow)}
	case best == nil:
		return nil, fault.New(fault.Invalid, "The file has no header that names a column of text or media. "+
			"Give it a first row such as: Date,Time,Text,Image URL")
	}
	best.columns = understandAll(best.headers, ignore)
	for _, c := range best.columns {
		best.parts = max(best.parts, c.part+1)
		best.hasSwitches = best.hasSwitches || c.field == switchField
		best.listsComments = best.listsComments || (c.field == detailField && key(c.header) == "comment+")
	}
	return best, nil
}

// countKnown counts the names of columns in a row, or is 0 if none is for a post's text or media.
func countKnown(cells []string) int {
	var fields []field
	for _, cell := range cells {
		if len(cell) <= 200 {
			fields = append(fields, understand(cell).field)
		}
	}
	if !slices.Contains(fields, textField) && !slices.Contains(fields, mediaField) {
		return 0
	}
	return len(slices.DeleteFunc(fields, func(f field) bool { return f == unknown }))
}

func (l *layout) isPost(r record) bool {
	return r.number >= l.firstRow && !slices.Equal(r.cells, l.headers)
}

// tooManyRows counts them without keeping any, so that a refusal takes little memory.
func (l *layout) tooManyRows(text string) bool {
	if strings.Count(text, "\n") < MaxRows {
		return false
	}
	rows := 0
	for record := range records(text, l.separator) {
		if l.isPost(record) {
			if rows++; rows > MaxRows {
				return true
			}
		}
	}
	return false
}

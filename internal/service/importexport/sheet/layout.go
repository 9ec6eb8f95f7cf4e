package sheet

import (
	"fmt"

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
			if lead := record.cells[0]; firstNumeric == 0 && len(record.cells) > 1 && lead != "" && lead[0] >= '0' && lead[0] <= '9' {
				firstNumeric = record.number
			}
			if _, err := parseStamp(record.cells[0], ""); err == nil && len(record.cells) > 1 && len(record.cells) <= len(headerless) && bare == nil {
				bare = &layout{separator: separator, headers: headerless, firstRow: record.number}
				if firstNumeric > 0 {
					bare.firstRow = firstNumeric
				}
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
		return nil, fault.New(fault.Invalid, "The file has no header that names a column of text or media. Give it a first row such as: Date,Time,Text,Image URL")
	}
	best.setColumns(ignore)
	return best, nil
}

// countKnown counts the names of columns in a row, or is 0 if none is for a post's text or media.
func countKnown(cells []string) (known int) {
	content := false
	for _, cell := range cells {
		if len(cell) > 200 {
			continue
		}
		field := understand(cell).field
		if content = content || field == textField || field == mediaField; field != unknown {
			known++
		}
	}
	if !content {
		return 0
	}
	return known
}

func (l *layout) setColumns(ignore []string) {
	l.columns, l.parts = understandAll(l.headers, ignore), 1
	for _, c := range l.columns {
		l.parts = max(l.parts, c.part+1)
		l.hasSwitches = l.hasSwitches || c.field == switchField
		l.listsComments = l.listsComments || (c.field == detailField && key(c.header) == "comment+")
	}
}

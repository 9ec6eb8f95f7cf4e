package sheet

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
)

// Options say what a file cannot.
type Options struct {
	// Sheet names one of a workbook's.
	Sheet string
	// DateOrder is DayFirst or MonthFirst. Without it the file itself must show which.
	DateOrder string
	// Columns gives columns, by their headers or letters, a meaning: a header that Postern knows, or Ignored.
	Columns map[string]string
}

// Sheet is a file's posts. Close it when done.
type Sheet struct {
	Outline
	// Notes say how the file was read.
	Notes []string

	scratch Scratch
	text    *io.SectionReader
	layout  *layout
	order   string
	// rows has where each post's row is, and no cells.
	rows []record
	// hiddenRows are a workbook's, by their numbers.
	hiddenRows map[int]bool
	// hiddenLinks are a workbook's too, by the numbers of their rows.
	hiddenLinks map[int][]hiddenLink
}

// Outline is what a person needs to choose a sheet and to map its columns.
type Outline struct {
	// Names are those of a workbook's sheets.
	Names   []string `json:"sheets,omitempty"`
	Columns []Column `json:"columns,omitempty"`
}

// Column is one that has something in it.
type Column struct {
	// Name is its header, or with none its letter.
	Name string `json:"name"`
	// Known is false of one that Postern has no use for.
	Known  bool   `json:"known"`
	Sample string `json:"sample"`
}

// Read reads a file. Its error is about the whole file; a row's own are in the row.
// With an error the sheet is closed, and has as much of its outline as is known.
func Read(file io.Reader, options Options) (*Sheet, error) {
	sheet := &Sheet{order: strings.ToLower(options.DateOrder)}
	if sheet.order != "" && sheet.order != DayFirst && sheet.order != MonthFirst {
		return sheet, fault.New(fault.Invalid, "%s is not a date order. Use dmy or mdy.", fault.Quote(sheet.order))
	}
	err := options.checkMeanings()
	if err == nil {
		sheet.scratch, err = NewScratch()
	}
	if err != nil {
		return sheet, err
	}
	if sheet.text, err = sheet.scratch.fill(sheet, file, options); err == nil {
		sheet.layout = findLayout(sheet.text, options)
		sheet.Notes = append(sheet.Notes, sheet.layout.notes...)
		err = sheet.survey()
	}
	if err != nil {
		_ = sheet.Close() // the first error is the one that matters
	}
	return sheet, err
}

// Close frees the temporary file.
func (s *Sheet) Close() error { return s.scratch.Close() }

// survey finds the rows, a sample of each column, and the order of day and month.
func (s *Sheet) survey() error {
	samples := make([]string, len(s.layout.columns))
	var dates orderEvidence
	for row := range records(s.text, s.layout.separator) {
		if row.err != nil && !errors.Is(row.err, errQuotes) {
			return row.err
		}
		if !s.layout.isPost(row) {
			continue
		}
		if len(s.rows) == MaxRows {
			return errTooManyRows
		}
		for at := range min(len(row.cells), len(samples)) {
			samples[at] = cmp.Or(samples[at], row.cells[at])
		}
		if stamp, problem := parseStamp(s.layout.dateAndTime(row)); problem == nil {
			dates.add(stamp, row.number)
		}
		s.rows = append(s.rows, record{number: row.number, start: row.start, end: row.end})
	}
	var names []string
	for at, c := range s.layout.columns {
		if samples[at] != "" {
			s.Columns = append(s.Columns, Column{c.name, c.field != unknown, fault.Clip(samples[at], 60)})
			names = append(names, c.label)
		}
	}
	switch {
	case !s.layout.hasContent():
		return fault.New(fault.Invalid, "The file has no header that names a column of text or media. Its columns: %s.",
			fault.Clip(cmp.Or(strings.Join(names, ", "), "none"), 300)).Then(advice.MapColumns)
	case len(s.rows) == 0:
		return fault.New(fault.Invalid, "The file has a header, but no rows under it.")
	case s.order != "":
		return nil
	}
	return s.settleOrder(dates)
}

// Len counts the rows that are posts.
func (s *Sheet) Len() int { return len(s.rows) }

// Row reads one of them.
func (s *Sheet) Row(index int) (*Row, error) {
	at := s.rows[index]
	for found := range records(io.NewSectionReader(s.text, at.start, at.end-at.start), s.layout.separator) {
		if found.err != nil && !errors.Is(found.err, errQuotes) {
			return nil, found.err
		}
		found.number = at.number
		row := s.layout.read(found)
		date, clock := s.layout.dateAndTime(found)
		row.setTime(date, clock, s.layout.weekdayBeside(found), s.order)
		if s.hiddenRows[row.Number] {
			row.Problems.Add("The row is hidden, so it may not be meant to go out. Show it, or delete it.")
		}
		for _, link := range s.hiddenLinks[row.Number] {
			row.Problems.Add("The cell under %s links to %s, and a post cannot hide a link behind words. Write the address in the text, or remove the link.",
				link.column, fault.Quote(link.address))
		}
		return row, nil
	}
	return nil, io.ErrUnexpectedEOF
}

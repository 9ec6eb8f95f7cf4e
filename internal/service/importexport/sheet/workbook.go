package sheet

import (
	"archive/zip"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
)

// A part of a workbook that is larger than inMemoryBytes is unpacked to a temporary file.
const maxUnpackedBytes, inMemoryBytes = 4 * MaxBytes, 1 << 20

// copyWorkbook writes one of a workbook's sheets as CSV: its cells as cellReader reads them.
func (s *Sheet) copyWorkbook(out io.Writer, file io.Reader, options Options) error {
	packed, err := NewScratch()
	if err != nil {
		return err
	}
	defer packed.Close()
	size, err := io.Copy(packed, file)
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(packed, size)
	if err != nil {
		return errNotWorkbook
	}
	book, err := excelize.OpenReader(packed.Contents(), excelize.Options{UnzipSizeLimit: maxUnpackedBytes, UnzipXMLSizeLimit: inMemoryBytes})
	if err != nil {
		return errNotWorkbook
	}
	defer book.Close()
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); visible {
			s.Names = append(s.Names, name)
		}
	}
	name, err := s.chooseSheet(book, options)
	if err != nil {
		return err
	}
	if len(s.Names) > 1 {
		s.Notes = append(s.Notes, "The posts are those of the sheet "+fault.Quote(name)+".")
	}
	marks, err := readMarkup(archive, name)
	if errors.Is(err, errTooManyMarks) {
		return err
	}
	properties, errProperties := book.GetWorkbookProps()
	if err != nil || errProperties != nil {
		return errNotWorkbook
	}
	s.hiddenRows, s.hiddenLinks = marks.hiddenRows, map[int][]hiddenLink{}
	reader := cellReader{markup: marks, hiddenLinks: s.hiddenLinks, layout: layoutOf(book, name, options), from1904: *cmp.Or(properties.Date1904, new(false))}
	reader.spans = make([]span, len(reader.layout.columns))
	err = copyRows(out, book, name, reader.read, math.MaxInt)
	if reader.headings > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("Rows of one merged cell that are taken for headings, and left out: %d.", reader.headings))
	}
	return err
}

// chooseSheet takes the one that was named, or else the only one that has a column of text or media.
func (s *Sheet) chooseSheet(book *excelize.File, options Options) (string, error) {
	if len(s.Names) == 0 {
		return "", errNotWorkbook
	}
	quoted := make([]string, len(s.Names))
	for at, name := range s.Names {
		if strings.EqualFold(name, options.Sheet) {
			return name, nil
		}
		quoted[at] = fault.Quote(name)
	}
	if options.Sheet != "" {
		return "", fault.New(fault.Invalid, "The workbook has no sheet %s. It has: %s.", fault.Quote(options.Sheet), strings.Join(quoted, ", "))
	}
	likely := slices.DeleteFunc(slices.Clone(s.Names), func(name string) bool {
		return len(s.Names) > 1 && !layoutOf(book, name, options).hasContent()
	})
	if len(likely) == 1 {
		return likely[0], nil
	}
	return "", fault.New(fault.Invalid, "The workbook has several sheets: %s.", strings.Join(quoted, ", ")).Then(advice.ChooseSheet)
}

func layoutOf(book *excelize.File, name string, options Options) *layout {
	var top strings.Builder
	asShown := func(_ int, shown, _ []string) []string { return shown }
	_ = copyRows(&top, book, name, asShown, maxTitleRows) // the whole copy meets the same fault
	return findLayout(io.NewSectionReader(strings.NewReader(top.String()), 0, int64(top.Len())), options)
}

// copyRows writes a line for every row, so that each keeps its number, until it has written so many that are filled.
func copyRows(out io.Writer, book *excelize.File, name string, read func(row int, shown, stored []string) []string, most int) error {
	// A row can be read only once, either as it is shown or as it is stored.
	shown, errShown := book.Rows(name)
	stored, errStored := book.Rows(name)
	if errors.Join(errShown, errStored) != nil {
		return errNotWorkbook
	}
	defer shown.Close()
	defer stored.Close()
	lines := csv.NewWriter(out)
	for row, filled := 1, 0; filled < most && shown.Next() && stored.Next(); row++ {
		cells, errShown := shown.Columns()
		values, errStored := stored.Columns(excelize.Options{RawCellValue: true})
		if errors.Join(errShown, errStored) != nil {
			return errNotWorkbook
		}
		if len(cells) > 0 {
			filled++
			cells = read(row, cells, values)
		}
		if filled > MaxRows+maxTitleRows {
			return errTooManyRows
		}
		if err := lines.Write(cells); err != nil {
			return err
		}
	}
	if shown.Error() != nil {
		return errNotWorkbook
	}
	lines.Flush()
	return lines.Error()
}

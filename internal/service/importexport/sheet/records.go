// Package sheet reads posts from the CSV files that people and other
// schedulers write, and writes a CSV that reads back the same.
package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"postern/internal/lib/fault"
)

// The limits of a file.
const (
	MaxBytes = 64 << 20
	MaxRows  = 100_000
)

func decode(file io.Reader) (string, error) {
	limited := &io.LimitedReader{R: file, N: MaxBytes + 1}
	var lines unixLines
	if _, err := io.Copy(&lines, transform.NewReader(limited, unicode.BOMOverride(transform.Nop))); err != nil {
		return "", err
	}
	text := lines.text.String()
	if limited.N == 0 {
		return "", fault.New(fault.TooLarge, "The file is over %d MiB, which is the limit. Split it.", MaxBytes>>20)
	}
	// These begin a zip (xlsx, ods, numbers) and an xls.
	if strings.HasPrefix(text, "PK\x03\x04") || strings.HasPrefix(text, "\xd0\xcf\x11\xe0") {
		return "", fault.New(fault.Invalid, `The file is a workbook, not CSV. `+
			`In the spreadsheet, save or download the sheet as "CSV UTF-8", and import that.`)
	}
	if !utf8.ValidString(text) || strings.IndexByte(text, 0) >= 0 {
		return "", fault.New(fault.Invalid, `The file is not text in UTF-8, or in UTF-16 with a byte order mark. `+
			`In the spreadsheet, save it as "CSV UTF-8", and import that.`)
	}
	return text, nil
}

// unixLines gathers text with every line ending in \n, and holds only one copy of it.
type unixLines struct {
	text    strings.Builder
	afterCR bool
}

func (u *unixLines) Write(piece []byte) (int, error) {
	// Growing step by step would leave several times a large file's size behind.
	if u.text.Len() > 1<<20 && u.text.Cap() < MaxBytes {
		u.text.Grow(MaxBytes)
	}
	rest := piece
	for len(rest) > 0 {
		if u.afterCR {
			rest = bytes.TrimPrefix(rest, []byte("\n"))
		}
		var line []byte
		line, rest, u.afterCR = bytes.Cut(rest, []byte("\r"))
		if u.text.Write(line); u.afterCR {
			u.text.WriteByte('\n')
		}
	}
	return len(piece), nil
}

// record is a row that has something in it.
type record struct {
	// number is the row's as a spreadsheet shows it.
	number int
	cells  []string
	// broken means that its quotes do not match, so its cells are unknown.
	broken bool
}

// records yields the rows with their cells trimmed, less the empty cells at their ends.
func records(text string, separator rune) iter.Seq[record] {
	return func(yield func(record) bool) {
		reader := newReader(text, separator)
		for number := 1; ; number++ {
			start := int(reader.InputOffset())
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			source := text[start:reader.InputOffset()]
			number += len(source) - len(strings.TrimLeft(source, "\n"))
			if errors.Is(err, csv.ErrBareQuote) {
				cells, err = withBareQuotes(source, separator)
			}
			filled := 0
			for i, cell := range cells {
				if cells[i] = strings.TrimSpace(cell); cells[i] != "" {
					filled = i + 1
				}
			}
			// Text that was copied from a chat comes between code fences.
			if filled == 1 && (cells[0] == "```" || cells[0] == "```csv") {
				continue
			}
			if (filled > 0 || err != nil) && !yield(record{number, cells[:filled], err != nil}) {
				return
			}
		}
	}
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}

// withBareQuotes reads a row typed by hand, such as: a 9" pie. Being lenient
// with a whole file would let one open quote swallow the rows after it.
func withBareQuotes(source string, separator rune) ([]string, error) {
	reader := newReader(source+"\nend", separator)
	reader.LazyQuotes = true
	rows, err := reader.ReadAll()
	if err != nil || len(rows) != 2 {
		return nil, csv.ErrQuote
	}
	return rows[0], nil
}

// A spreadsheet runs a cell that starts with one of these as a formula.
const formulaStarts = "=+-@"

func looksLikeFormula(cell string) bool {
	rest := strings.TrimLeft(cell, "' \t\n")
	return rest != "" && strings.IndexByte(formulaStarts, rest[0]) >= 0
}

// guard puts the apostrophe before a cell that makes a spreadsheet show it as text.
func guard(cell string) string {
	if cell = strings.TrimSpace(cell); looksLikeFormula(cell) {
		return "'" + cell
	}
	return cell
}

func unguard(cell string) string {
	if looksLikeFormula(cell) {
		return strings.TrimPrefix(cell, "'")
	}
	return cell
}

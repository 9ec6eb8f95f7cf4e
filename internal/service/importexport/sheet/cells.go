package sheet

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"postern/internal/lib/when"
)

// uncalculated stands in a cell for a formula that was saved with no result.
const uncalculated = "#NO_RESULT!"

// cellReader turns a workbook's rows, given in order, into what a person means by them.
type cellReader struct {
	*markup
	layout   *layout
	from1904 bool
	// spans has, for each column, the latest merged cell that began in it.
	spans []span
	// headings counts the rows that were passed over.
	headings    int
	hiddenLinks map[int][]hiddenLink
}

// hiddenLink is one behind the words of a text, which the post would go without.
type hiddenLink struct{ column, address string }

type span struct {
	value   string
	lastRow int
}

// read takes a row as it is shown and as it is stored.
func (r *cellReader) read(row int, shown, stored []string) []string {
	columns := r.layout.columns
	if row < r.layout.firstRow {
		return shown
	}
	cells := slices.Concat(shown, make([]string, max(0, len(columns)-len(shown))))
	for at, c := range columns {
		here := place{at + 1, row}
		takesAddress := c.field == linkField || c.field == mediaField
		switch {
		case takesAddress && !IsURL(cells[at]) && strings.HasPrefix(r.links[here], "http"):
			cells[at] = r.links[here]
		case r.uncalculated[here]:
			cells[at] = uncalculated
		case (c.field == dateField || c.field == timeField) && at < len(stored):
			cells[at] = r.typedStamp(c.field, cells[at], stored[at], shown)
		}
	}
	if r.isHeading(row, cells) {
		r.headings++
		return nil
	}
	r.spread(row, cells)
	r.findHiddenLinks(row, cells)
	return cells
}

// findHiddenLinks passes over an address that the text or a Link column shows, and a cell that is itself an address.
func (r *cellReader) findHiddenLinks(row int, cells []string) {
	columns := r.layout.columns
	for at, c := range columns {
		address, text := r.links[place{at + 1, row}], strings.TrimSpace(cells[at])
		isText := c.isOfNetwork() || c.field == textField || c.field == titleField || c.field == detailField
		if isAddress := IsURL(text) && !strings.ContainsAny(text, " \n"); !isText || text == "" || isAddress || !IsURL(address) {
			continue
		}
		_, bare, _ := strings.Cut(strings.ToLower(address), "://")
		bare = strings.TrimSuffix(strings.TrimPrefix(bare, "www."), "/")
		shown := false
		for other := range columns {
			shown = shown || (other == at || columns[other].field == linkField) && strings.Contains(strings.ToLower(cells[other]), bare)
		}
		if !shown {
			r.hiddenLinks[row] = append(r.hiddenLinks[row], hiddenLink{c.label, address})
		}
	}
}

// isHeading reports a row such as "Week 2": one cell, merged across columns that hold different things.
func (r *cellReader) isHeading(row int, cells []string) bool {
	columns := r.layout.columns
	first := slices.IndexFunc(cells, isFilled)
	if first < 0 || first >= len(columns) || slices.ContainsFunc(cells[first+1:], isFilled) {
		return false
	}
	end := min(r.merged[place{first + 1, row}].column, len(columns))
	return end > first && slices.ContainsFunc(columns[first:end], func(c column) bool {
		return c.name == c.header && c.field != columns[first].field
	})
}

// spread gives a merged cell's value to each row that it covers, and to each network's column.
func (r *cellReader) spread(row int, cells []string) {
	columns := r.layout.columns
	// A row with nothing of its own only makes the one above it taller.
	hasOwn := slices.ContainsFunc(cells, isFilled)
	for at, c := range columns {
		if last, isFirst := r.merged[place{at + 1, row}]; isFirst {
			r.spans[at] = span{cells[at], last.row}
			for next := at + 1; next < min(last.column, len(columns)); next++ {
				if c.isOfNetwork() && columns[next].isOfNetwork() {
					r.spans[next] = r.spans[at]
				}
			}
		}
		if hasOwn && row <= r.spans[at].lastRow {
			cells[at] = r.spans[at].value
		}
	}
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }

func (c column) isOfNetwork() bool { return c.field == networkTextField || c.field == switchField }

// typedStamp writes a cell that is stored as a number of days so that no order of day and month need be known.
// Where the row has both a date and a time, each loses the part that its format hides.
func (r *cellReader) typedStamp(holds field, shown, stored string, row []string) string {
	days, err := strconv.ParseFloat(stored, 64)
	number, notNumber := strconv.ParseFloat(shown, 64)
	if isPlainNumber := notNumber == nil && math.Abs(number-days) < 1; err != nil || isPlainNumber {
		return shown
	}
	_, clock := r.layout.dateAndTime(record{cells: row})
	_, showsOnlyClock := when.ParseClock(strings.ToLower(shown))
	whole, fraction := math.Modf(days)
	if days < 1 || holds == timeField && showsOnlyClock && r.layout.has(dateField) {
		return time.Time{}.Add(time.Duration(fraction * float64(24*time.Hour))).Round(time.Second).Format(time.TimeOnly)
	}
	at, err := excelize.ExcelDateToTime(days, r.from1904)
	timeIsElsewhere := holds == dateField && clock != ""
	switch {
	case err != nil:
		return shown
	case !strings.Contains(shown, ":") && (days == whole || timeIsElsewhere):
		return at.Round(time.Second).Format(time.DateOnly)
	}
	return at.Round(time.Second).Format(time.DateTime)
}

package sheet

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/internal/lib/lazy"
	"postern/internal/lib/when"
	"postern/internal/service/posts"
)

// The orders of day and month.
const (
	DayFirst   = "dmy"
	MonthFirst = "mdy"
)

// stamp is a date and time as written.
type stamp struct {
	year, month, day int
	// unordered means that day and month hold the first and second numbers, whichever those are.
	unordered bool
	clock     when.Clock
	offset    string
	written   string
	// weekday is the name before the date, or "".
	weekday string
	// dateOnly means that it has no time of day.
	dateOnly bool
}

const dateItem, dateGap = `(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?`, `[-/., ]+(?:of )?`

var (
	// A date is three numbers, or two and a month's name. The rest is the time.
	dateForm = lazy.Regexp(`^(?:` + dateItem + dateGap + dateItem + dateGap + dateItem +
		`|(\d{4})(\d\d)(\d\d))\.?(?:(?:t|,? (?:at |- |@ )?|,)(.*))?$`)
	offsetForm = lazy.Regexp(` ?(?:(?:utc|gmt)? ?([+-])(\d\d?):?(\d\d)?|z|utc|gmt)$`)
)

// parseStamp reads a row's date and time cells, of which either may hold both.
func parseStamp(date, clock string) (s stamp, problem *fault.Error) {
	s.written = strings.TrimSpace(date + " " + clock)
	if clock != "" {
		// A spreadsheet may show a date with midnight.
		date = strings.TrimSuffix(strings.TrimSuffix(date, " 00:00:00"), "T00:00:00")
	}
	words := strings.Fields(strings.ToLower(date + " " + clock))
	if len(words) > 1 {
		if _, named := when.WeekdayAsTyped(words[0]); named {
			s.weekday, words = words[0], words[1:]
		}
	}
	match := dateForm().FindStringSubmatch(strings.Join(words, " "))
	if match == nil || !s.setDate(match[1]+match[4], match[2]+match[5], match[3]+match[6]) {
		return s, fault.New(fault.Invalid, "%s is not a date and time. Write it like 2027-03-01 09:00; in a spreadsheet, format the column as a date.",
			fault.Quote(s.written))
	}
	if s.dateOnly = match[7] == ""; s.dateOnly {
		return s, nil
	}
	var rest string
	rest, s.offset = cutOffset(match[7])
	var ok bool
	if s.clock, ok = when.ParseClock(rest); !ok {
		return s, fault.New(fault.Invalid, "The time of day in %s cannot be read. Write it like 09:00 or 5:30 PM, with no zone's name.",
			fault.Quote(s.written))
	}
	return s, nil
}

// cutOffset takes an offset from the end of a text in lower case, and writes it as ISO 8601 does.
func cutOffset(text string) (rest, offset string) {
	if !strings.ContainsAny(text, "+-zt") {
		return text, ""
	}
	zone := offsetForm().FindStringSubmatch(text)
	switch {
	case zone == nil:
		return text, ""
	case zone[1] == "":
		return strings.TrimSuffix(text, zone[0]), "Z"
	}
	return strings.TrimSuffix(text, zone[0]), fmt.Sprintf("%s%02s:%02s", zone[1], zone[2], zone[3])
}

func (s *stamp) setDate(first, second, third string) bool {
	year, month, day := third, second, first
	switch {
	case monthNamed(first) > 0:
		month, day = first, second
	case len(first) == 4:
		year, day = first, third
	default:
		s.unordered = monthNamed(second) == 0
	}
	s.year, _ = strconv.Atoi(year) // what is no number is refused as 0
	s.day, _ = strconv.Atoi(day)
	monthNumber, _ := strconv.Atoi(month)
	s.month = cmp.Or(monthNamed(month), monthNumber)
	if len(year) == 2 {
		s.year += 2000
	}
	return s.year >= 1000 && s.month > 0 && s.day > 0
}

func monthNamed(name string) int {
	for month := time.January; month <= time.December && len(name) >= 3 && name[0] > '9'; month++ {
		if strings.HasPrefix(strings.ToLower(month.String()), name) {
			return int(month)
		}
	}
	return 0
}

func (s stamp) needsOrder() bool { return s.unordered && s.day != s.month }

const wallClock = "2006-01-02T15:04:05"

// HasOffset reports whether a Row's Time needs no zone.
func HasOffset(time string) bool { return len(time) > len(wallClock) }

// IsDate reports whether a Row's Time is a date with no time of day.
func IsDate(text string) bool { return len(text) == len(time.DateOnly) }

// iso writes the stamp as the validator reads it. It fails for a day that the calendar lacks.
func (s stamp) iso(order string) (string, bool) {
	if s.unordered && order == MonthFirst {
		s.day, s.month = s.month, s.day
	}
	wall := time.Date(s.year, time.Month(s.month), s.day, 0, 0, int(s.clock), 0, time.UTC)
	layout := wallClock
	if s.dateOnly {
		layout = time.DateOnly
	}
	return wall.Format(layout) + s.offset, wall.Day() == s.day && int(wall.Month()) == s.month
}

var spokenOrders = map[string]string{DayFirst: "the day first", MonthFirst: "the month first"}

// setTime reads a row's date and time, once the order of day and month is known.
func (r *Row) setTime(date, clock, weekday, order string) {
	if date+clock == "" || strings.EqualFold(date+clock, posts.NextSlot) || isFailedFormula(date) || isFailedFormula(clock) {
		return
	}
	written, problem := parseStamp(date, clock)
	iso, exists := written.iso(order)
	switch {
	case problem != nil:
		r.Problems = append(r.Problems, problem)
	case exists:
		r.Time = iso
		if written.needsOrder() {
			r.Order = order
		}
		if problem := cmp.Or(when.CheckWeekday(written.weekday, iso), when.CheckWeekday(weekday, iso)); problem != nil {
			r.Problems = append(r.Problems, problem)
		}
	case written.needsOrder() && order != "":
		r.Problems.Add("%s is no date with %s. Correct it.", fault.Quote(written.written), spokenOrders[order])
	default:
		r.Problems.Add("%s is a day that the calendar does not have. Correct it.", fault.Quote(written.written))
	}
}

// orderEvidence has the first date that can be read only with the day first, only with the month first, and either way.
type orderEvidence struct{ dayFirst, monthFirst, either *witness }

type witness struct {
	row     int
	written string
}

func (e *orderEvidence) add(date stamp, row int) {
	found := &witness{row, fault.Quote(date.written)}
	switch {
	case !date.needsOrder():
	case onlyDay(date.day) && date.month <= 12:
		e.dayFirst = cmp.Or(e.dayFirst, found)
	case onlyDay(date.month) && date.day <= 12:
		e.monthFirst = cmp.Or(e.monthFirst, found)
	case date.day <= 12 && date.month <= 12:
		e.either = cmp.Or(e.either, found)
	}
}

// settleOrder finds the order from the dates that can be read only one way, or else from the header.
func (s *Sheet) settleOrder(dates orderEvidence) error {
	because := "some of them must be"
	switch {
	case dates.dayFirst != nil && dates.monthFirst != nil:
		return fault.New(fault.Invalid, "Row %d has the day first (%s), and row %d the month (%s). Write every date in one order, or like 2027-03-01.",
			dates.dayFirst.row, dates.dayFirst.written, dates.monthFirst.row, dates.monthFirst.written)
	case dates.dayFirst != nil:
		s.order = DayFirst
	case dates.monthFirst != nil:
		s.order = MonthFirst
	case dates.either == nil:
		return nil
	case s.layout.order != "":
		s.order, because = s.layout.order, "the header says"
	default:
		return fault.New(fault.Invalid, "Row %d: %s could have the day or the month first, and no date in the file shows which.",
			dates.either.row, dates.either.written).Then(advice.GiveDateOrder)
	}
	s.Notes = append(s.Notes, "Dates are read with "+spokenOrders[s.order]+", as "+because+".")
	return nil
}

// onlyDay reports whether a number can be a day but not a month.
func onlyDay(number int) bool { return number > 12 && number <= 31 }

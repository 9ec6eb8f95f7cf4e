package when

import (
	"strings"
	"time"

	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/lib/field"
	"postern/internal/lib/lazy"
)

var year = lazy.Regexp(`\b20\d\d\b`)

// SpellOut turns a time as people type it into one that Parse reads: +2h, 18:00, tomorrow 9am or fri 9:00.
// A weekday means the next on which that time is still to come. Any other text is returned as it is.
func SpellOut(text string, now time.Time, zone *time.Location) (string, error) {
	typed := strings.ToLower(strings.TrimSpace(text))
	if ahead, isDistance := strings.CutPrefix(typed, "+"); isDistance {
		shift, err := duration.ParseShift(ahead)
		if err != nil {
			return "", err
		}
		return Local(AddDays(now, shift.Days, zone).Add(shift.Rest), zone), nil
	}
	dayName, clockText, _ := strings.Cut(typed, " ")
	if _, clockAlone := ParseClock(typed); clockAlone {
		dayName, clockText = "today", typed
	}
	weekday, isWeekday := WeekdayAsTyped(dayName)
	if !isWeekday && dayName != "today" && dayName != "tomorrow" {
		return text, nil
	}
	clock, isClock := ParseClock(strings.TrimPrefix(strings.TrimSpace(clockText), "at "))
	switch {
	case !isClock && isWeekday && year().MatchString(clockText):
		// Parse judges the date.
		_, dated, _ := strings.Cut(strings.TrimSpace(text), " ")
		if problem := CheckWeekday(dayName, strings.TrimSpace(dated)); problem != nil {
			return "", problem
		}
		return dated, nil
	case !isClock:
		return "", fault.New(fault.Invalid, "%s has no time of day. Write it like \"%s 9:00\".", fault.Quote(text), dayName)
	case zone == nil:
		return "", fault.New(fault.Invalid, "%s needs a time zone, and the workspace has none. Give %v (such as Europe/Berlin).",
			fault.Quote(text), field.Timezone)
	}
	now = now.In(zone)
	var days int
	switch {
	case dayName == "tomorrow":
		days = 1
	case isWeekday && weekday == now.Weekday() && clock <= ClockOf(now):
		days = 7
	case isWeekday:
		days = int(weekday-now.Weekday()+7) % 7
	}
	// With no offset, so that Parse refuses a time which a clock change skips or repeats.
	return Date(now).AddDate(0, 0, days).Add(time.Duration(clock) * time.Second).Format(wallClock), nil
}

// WeekdayAsTyped is Weekday for a name in any case, which may have a comma or a full stop after it.
func WeekdayAsTyped(name string) (time.Weekday, bool) {
	return Weekday(strings.ToLower(strings.TrimRight(name, ",.")))
}

// CheckWeekday refuses a weekday that is not that of the ISO 8601 date with which a text starts, since either may be the mistake.
// It passes a name that is no weekday's, and a text that has no such date.
func CheckWeekday(name, text string) *fault.Error {
	weekday, isWeekday := WeekdayAsTyped(name)
	if !isWeekday {
		return nil
	}
	date, err := time.Parse(time.DateOnly, text[:min(len(text), len(time.DateOnly))])
	if err == nil && date.Weekday() != weekday {
		return fault.New(fault.Invalid, "%s is a %s, not a %s. Correct the date or the weekday.", date.Format("2 January 2006"), date.Weekday(), weekday)
	}
	return nil
}

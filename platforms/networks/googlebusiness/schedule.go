package googlebusiness

import (
	"time"

	"postern/internal/lib/fault"
	"postern/internal/lib/field"
)

// schedule has no time zone: Google shows it as it is given.
type schedule struct {
	StartDate date  `json:"startDate"`
	StartTime clock `json:"startTime"`
	EndDate   date  `json:"endDate"`
	EndTime   clock `json:"endTime"`
}

type date struct {
	Year  int        `json:"year"`
	Month time.Month `json:"month"`
	Day   int        `json:"day"`
}

type clock struct {
	Hours   int `json:"hours"`
	Minutes int `json:"minutes"`
}

func scheduleOf(chosen options) (schedule, error) {
	starts, err := parseMoment("starts", chosen.Starts, "T00:00")
	if err != nil {
		return schedule{}, err
	}
	ends, err := parseMoment("ends", chosen.Ends, "T23:59")
	if err != nil {
		return schedule{}, err
	}
	if !ends.After(starts) {
		return schedule{}, fault.New(fault.Invalid, "%v must be after %v.", field.Option("ends"), field.Option("starts"))
	}
	return schedule{
		StartDate: date{starts.Year(), starts.Month(), starts.Day()}, StartTime: clock{starts.Hour(), starts.Minute()},
		EndDate: date{ends.Year(), ends.Month(), ends.Day()}, EndTime: clock{ends.Hour(), ends.Minute()},
	}, nil
}

func parseMoment(name, text, defaultTime string) (time.Time, error) {
	if len(text) == len(time.DateOnly) {
		text += defaultTime
	}
	moment, err := time.Parse("2006-01-02T15:04", text)
	if err != nil {
		return moment, fault.New(fault.Invalid,
			"%v must be a date, or a date and time with no zone, such as 2027-03-04 or 2027-03-04T09:00.", field.Option(name))
	}
	return moment, nil
}

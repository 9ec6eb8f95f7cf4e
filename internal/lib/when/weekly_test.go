package when

import (
	"fmt"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestAClockTimeHappensOnceOnEachDate(t *testing.T) {
	for _, tt := range [][4]string{
		{"Europe/Berlin", "2027-03-27", "09:00", "2027-03-27T08:00:00Z"},
		{"Europe/Berlin", "2027-03-28", "09:00", "2027-03-28T07:00:00Z"},
		{"Europe/Berlin", "2027-03-28", "02:30", "2027-03-28T01:00:00Z"},
		{"Europe/Berlin", "2027-10-31", "02:30", "2027-10-31T00:30:00Z"},
		{"America/New_York", "2027-03-14", "02:30", "2027-03-14T07:00:00Z"},
		{"America/New_York", "2027-11-07", "01:30", "2027-11-07T05:30:00Z"},
		{"America/Santiago", "2027-09-05", "00:15", "2027-09-05T04:00:00Z"},
		{"Australia/Lord_Howe", "2027-10-03", "02:10", "2027-10-02T15:30:00Z"},
		{"Europe/Berlin", "2050-03-27", "02:30", "2050-03-27T01:00:00Z"},
	} {
		zone, _ := Zone(tt[0], nil)
		date, _ := time.Parse(time.DateOnly, tt[1])
		clock, _ := ParseClock(tt[2])
		if got := clock.On(date, zone).UTC().Format(time.RFC3339); got != tt[3] {
			t.Errorf("%v: got %s", tt, got)
		}
	}
}

func TestWeeklyTimesAreRead(t *testing.T) {
	for text, want := range map[string]string{
		"mon-fri 09:00": "[mon-fri 09:00]", "Weekends 10am, 4:30 PM": "[sat,sun 10:00 sat,sun 16:30]", "fri-mon,Wednesday 0:00": "[mon,wed,fri,sat,sun 00:00]",
		"09:00": "[]", "mon": "[]", "mo 09:00": "[]", "mon 24:00": "[]", "mon 9": "[]", "mon 13pm": "[]",
	} {
		if got, err := ParseWeekly(text); fmt.Sprint(got) != want || (err != nil) != (want == "[]") {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		weekly := Weekly{Days(rapid.Uint8Range(1, 127).Draw(t, "days")), Clock(rapid.IntRange(0, 86399).Draw(t, "clock"))}
		if got, err := ParseWeekly(weekly.String()); err != nil || got[0] != weekly {
			t.Fatalf("%s reads back as %v, %v", weekly, got, err)
		}
	})
}

package when

import (
	"strings"
	"testing"
	"time"
)

func TestTimesAsPeopleTypeThem(t *testing.T) {
	berlin, _ := Zone("Europe/Berlin", nil)
	// Saturday, 00:30 in Berlin, where the clocks go forward the next night.
	now := time.Date(2027, 3, 26, 23, 30, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"+2h": "2027-03-27T02:30:00+01:00", "+2d": "2027-03-29T00:30:00+02:00", "18:00": "2027-03-27T18:00:00+01:00",
		"Tomorrow 9:00": "2027-03-28T09:00:00+02:00", "tomorrow at 9 pm": "2027-03-28T21:00:00+02:00",
		"sat 9am": "2027-03-27T09:00:00+01:00", "saturday 0:15": "2027-04-03T00:15:00+02:00", "fri 9:00": "2027-04-02T09:00:00+02:00",
		"Sat 2027-05-01 09:00": "2027-05-01T09:00:00+02:00", "Fri 2027-05-01 09:00": "1 May 2027 is a Saturday",
		"Fri 20 Feb 2027 9:00": "is not a date and time", "Monday, March 2, 2027": "is not a date and time",
		"2027-05-01 09:00": "2027-05-01T09:00:00+02:00",
		"tomorrow":         "no time of day", "tomorrow 9": "no time of day", "tomorrow 2:30": "does not exist", "+soon": "duration",
	} {
		spelled, err := SpellOut(text, now, berlin)
		var at time.Time
		if err == nil {
			at, err = Parse(spelled, berlin)
		}
		if got := Local(at, berlin); got != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: %s, %v", text, got, err)
		}
	}
	if _, err := SpellOut("tomorrow 9:00", now, nil); err == nil {
		t.Error("a zone was guessed")
	}
	if got, _ := SpellOut("+1d2h", now, nil); got != "2027-03-28T01:30:00Z" {
		t.Errorf("with no zone: %s", got)
	}
}

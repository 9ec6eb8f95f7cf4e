package when

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

func TestSpellingsOfOneTime(t *testing.T) {
	berlin, _ := Zone("Europe/Berlin", nil)
	want := time.Date(2027, 3, 1, 8, 0, 0, 0, time.UTC)
	for _, text := range []string{
		"2027-03-01T08:00:00Z", "2027-03-01t08:00z", "2027-03-01T09:00:00.000+01:00", "2027-03-01 09:00 +0100",
		"2027-03-01T03:00-05", "2027-03-01T09:00:00", " 2027-03-01 9:00 ",
	} {
		if got, err := Parse(text, berlin); err != nil || !got.Equal(want) {
			t.Errorf("Parse(%q) = %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "2027-03-01", "03/04/2027 09:00", "2027-02-30T09:00Z", "2027-03-01T24:30Z", "1803891600"} {
		if got, err := Parse(text, berlin); err == nil {
			t.Errorf("Parse(%q) = %v", text, got)
		}
	}
}

// Any instant, written as its wall clock, is read back or refused as ambiguous; it is never read as another.
func TestAWallClockIsNeverMisread(t *testing.T) {
	random, ambiguous := rand.New(rand.NewPCG(1, 2)), 0
	for _, name := range []string{"Europe/Berlin", "America/Santiago", "Australia/Lord_Howe", "Asia/Kathmandu"} {
		zone, err := Zone(name, nil)
		if err != nil {
			t.Fatal(err)
		}
		for range 500 {
			at := time.Date(2027, 1, 1+random.IntN(700), 0, 0, 0, 0, zone)
			if _, change := at.ZoneBounds(); !change.IsZero() {
				at = change
			}
			at = at.Add(time.Duration(random.IntN(480)-240) * time.Minute)
			got, err := Parse(at.Format(wallClock), zone)
			if err != nil && strings.Contains(err.Error(), "happens twice") {
				ambiguous++
			} else if err != nil || !got.Equal(at) {
				t.Fatalf("%v was read as %v, %v", at, got, err)
			}
		}
	}
	if ambiguous == 0 {
		t.Error("no repeated hour was tried")
	}
}

package when

import (
	"testing"
	"time"
)

// Santiago's clocks went from 23:59 on 7 September 2024 to 01:00 on the 8th.
func TestADateCoversItsOwnDayWhereMidnightIsSkipped(t *testing.T) {
	zone, err := time.LoadLocation("America/Santiago")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		date string
		end  bool
		want string
	}{
		{"2024-09-07", true, "2024-09-07 23:59:59"},
		{"2024-09-08", false, "2024-09-08 01:00:00"},
		{"2024-09-08", true, "2024-09-08 23:59:59"},
	} {
		if got, err := Bound(c.date, zone, c.end); err != nil || got.In(zone).Format(time.DateTime) != c.want {
			t.Errorf("%+v: got %v, %v", c, got, err)
		}
	}
}

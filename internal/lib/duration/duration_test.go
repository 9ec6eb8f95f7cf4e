package duration

import (
	"math/rand/v2"
	"testing"
	"time"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]time.Duration{"0": 0, "90s": 90 * time.Second, "15M": 15 * time.Minute, " 30d ": 30 * Day, "1d12h": 36 * time.Hour, "-1d1h": -25 * time.Hour, "+2h": 2 * time.Hour, "1w2d": 9 * Day} { //nolint:gocritic // spaces are part of the case
		if got, err := ParseShift(text); err != nil || got.Duration() != want {
			t.Errorf("ParseShift(%q) = %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "15", "d", "1d5", "1.5d", "1d-1h", "--1h", "-1h", "99999999d", "soon", "32000w", "1d1w"} {
		if got, err := Parse(text); err == nil {
			t.Errorf("Parse(%q) = %v", text, got)
		}
	}
}

func TestFormatReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		d := time.Duration(random.Int64N(1<<random.IntN(28)+1)) * time.Second
		if got, err := Parse(Format(d)); err != nil || got != d {
			t.Fatalf("%v was written as %q and read as %v, %v", d, Format(d), got, err)
		}
	}
}

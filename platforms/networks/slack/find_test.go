package slack

import "testing"

func TestShows(t *testing.T) {
	for name, tt := range map[string]struct {
		listed, written string
		want            bool
	}{
		"escapes":             {"a &amp; &lt;b&gt;", " a & <b>\n", true},
		"a link":              {"See <https://bakery.example/?a=1&amp;b=2>.", "See https://bakery.example/?a=1&b=2.", true},
		"a bare domain":       {"<http://bakery.com|bakery.com>", "bakery.com", true},
		"emoji by name":       {"Hot :bread::+1::skin-tone-3:!", "Hot 🍞👍🏼!", true},
		"emoji as written":    {"Hot 🍞 at 20°", "Hot 🍞 at 20°", true},
		"another time":        {"Open 10:45:00", "Open 10:30:00", false},
		"a longer message":    {"Open today too", "Open today", false},
		"text is not pattern": {"Open today", "Open.*", false},
	} {
		if got := shows(tt.listed, tt.written); got != tt.want {
			t.Errorf("%s: shows(%q, %q) = %t", name, tt.listed, tt.written, got)
		}
	}
}

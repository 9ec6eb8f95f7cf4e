package doctor

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/service/settings"
)

// A version's end is pointed out this far ahead.
const nearSunset = 60 * duration.Day

func (e *exam) versions() (string, error) {
	connected, err := e.Store.ConnectedAccounts()
	if err != nil {
		return "", err
	}
	for _, setting := range settings.Declared(e.Networks) {
		version := e.Settings.Latest().Network(setting.Name)
		end := sunset(setting.Name, version)
		inUse := version != setting.Default || slices.ContainsFunc(connected, func(account db.Account) bool {
			network := e.Networks.Find(account.Network)
			return network != nil && slices.Contains(network.Settings, setting.Setting)
		})
		if end.IsZero() || time.Until(end) > nearSunset || !inUse {
			continue
		}
		level := Warning
		fix := "Upgrade Postern, or take a newer version from the network's changelog and run: " +
			"postern settings set " + setting.Name + " VERSION"
		if time.Until(end) <= 0 {
			level = Fault
		}
		if time.Until(sunset(setting.Name, setting.Default)) > nearSunset {
			fix = "Go back to the default, " + setting.Default + ": postern settings set " + setting.Name + ` ""`
		}
		e.found(level, fix, "%s is %s, whose support ends by %s.", setting.Name, version, end.Format(time.DateOnly))
	}
	return "None in use is known to end within 60 days.", nil
}

// The last days of numbered versions, as far as they are known.
var sunsets = map[string]map[int]string{
	"graph_api_version":      {21: "2027-01-21", 25: "2028-07-29"},
	"google_ads_api_version": {22: "2026-12-31", 23: "2027-02-28", 24: "2027-05-31", 25: "2027-08-31", 26: "2027-11-30"},
}

// sunset is the day by which a version has ended, or zero if that is unknown.
func sunset(setting, version string) time.Time {
	// LinkedIn names a version for its month, and ends it in the middle of that month a year on.
	if month, err := time.Parse("200601", version); setting == "linkedin_version" && err == nil {
		return month.AddDate(1, 0, 15)
	}
	major, _, _ := strings.Cut(strings.TrimPrefix(version, "v"), ".")
	number, err := strconv.Atoi(major)
	// A version ends no later than any newer one.
	for _, known := range slices.Sorted(maps.Keys(sunsets[setting])) {
		if err == nil && number <= known {
			end, _ := time.Parse(time.DateOnly, sunsets[setting][known]) // a test reads each
			return end
		}
	}
	return time.Time{}
}

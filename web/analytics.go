package web

import (
	"slices"
	"strconv"
	"time"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/analytics"
)

type analyticsPage struct {
	Periods  []int
	Days     int
	Charts   []chart
	Top      []analytics.Row
	Measured bool
}

// chart is one figure's gain on each day. Its bars are 1 apart and up to 100 high.
type chart struct {
	Label       string
	Total, Peak int64
	First, Last string
	Bars        []bar
}

type bar struct {
	Day         string
	Gain        int64
	Top, Height float64
}

func chartOf(label string, days []db.Gain, figure func(db.Figures) *int64) chart {
	c := chart{Label: label, Bars: make([]bar, len(days))}
	for i, day := range days {
		date, _ := time.Parse(time.DateOnly, day.Day) // it was written so
		c.Bars[i].Day = date.Format("2 Jan")
		if gain := figure(day.Figures); gain != nil {
			c.Bars[i].Gain = *gain
			c.Total += *gain
			c.Peak = max(c.Peak, *gain)
		}
	}
	for i := range c.Bars {
		b := &c.Bars[i]
		// A day can lose likes.
		b.Height = float64(max(b.Gain, 0)*1000/max(c.Peak, 1)) / 10
		b.Top = 100 - b.Height
	}
	c.First, c.Last = c.Bars[0].Day, c.Bars[len(days)-1].Day
	return c
}

func showAnalytics(v *visit) error {
	page := analyticsPage{Periods: []int{7, 30, 90}}
	if page.Days, _ = strconv.Atoi(v.Field("days")); !slices.Contains(page.Periods, page.Days) {
		page.Days = 30
	}
	trend, err := do(v, app.GetTrend, app.Period{AccountID: v.Field("account"), Days: page.Days})
	if err != nil {
		return err
	}
	days := trend.Days
	page.Measured = slices.ContainsFunc(days, func(day db.Gain) bool { return day.Figures != db.Figures{} })
	page.Charts = []chart{
		chartOf("Views", days, func(f db.Figures) *int64 { return f.Views }),
		chartOf("Likes", days, func(f db.Figures) *int64 { return f.Likes }),
		chartOf("Comments", days, func(f db.Figures) *int64 { return f.Comments }),
		chartOf("Shares", days, func(f db.Figures) *int64 { return f.Shares }),
	}
	page.Top = trend.Top
	return v.render("analytics", page)
}

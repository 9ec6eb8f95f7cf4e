package portal

import (
	"strconv"

	"github.com/tidwall/gjson"

	"postern/platforms"
	"postern/platforms/ga4"
	"postern/platforms/google"
	"postern/server/tool"
)

type propertyIn struct {
	cursorIn
	Property propertyID `json:"propertyId" doc:"A number from ga4_list_properties, not a G- id. Default: the account's, or GA4_PROPERTY_ID."`
	accountIn
}

func (in propertyIn) target() (string, string) { return "propertyId", string(in.Property) }

type gaPropertiesIn struct {
	Owner accountID `json:"accountId" doc:"An id or name from ga4_list_accounts." arg:"required"`
	listIn
}

func (in gaPropertiesIn) confine(c *toolCall) error {
	return c.ownAccount(in.Owner, analyticsAccount(c))
}

func analyticsAccount(c *toolCall) string {
	return platforms.FactsOf[ga4.Facts](c.session.Account).AccountID
}

type dates struct {
	Start string `json:"startDate" doc:"The first day: YYYY-MM-DD, NdaysAgo, yesterday or today." arg:"default=28daysAgo"`
	End   string `json:"endDate" doc:"The last day, in the same form." arg:"default=today"`
}

type gaPeriodIn struct {
	dates
	propertyIn
}

type gaReportIn struct {
	Metrics    string `json:"metrics" doc:"Metrics from ga4_list_metadata, separated by commas. keyEvents has replaced conversions." arg:"required"`
	Dimensions string `json:"dimensions" doc:"What to group by, separated by commas, such as date,country."`
	Limit      int    `json:"limit" doc:"How many rows to list." arg:"min=1,max=1000,default=50"`
	gaPeriodIn
}

func (in gaReportIn) check() error {
	if len(split(in.Metrics)) == 0 {
		return invalid("metrics names none. Give at least one, such as activeUsers.")
	}
	return nil
}

type gaPagesIn struct {
	Limit int `json:"limit" doc:"How many pages to list." arg:"min=1,max=500,default=25"`
	gaPeriodIn
}

type gaRealtimeIn struct {
	Dimensions string `json:"dimensions" doc:"What to group by, separated by commas." default:"country,unifiedScreenName"`
	propertyIn
}

// report asks for rows. Google writes 64-bit integers as strings.
type report struct {
	Dates      []dates `json:"dateRanges,omitempty"`
	Metrics    []named `json:"metrics"`
	Dimensions []named `json:"dimensions,omitempty"`
	Order      []order `json:"orderBys,omitempty"`
	Limit      int     `json:"limit,string"`
	Offset     int     `json:"offset,string,omitempty"`
}

type order struct {
	Metric struct {
		Name string `json:"metricName"`
	} `json:"metric"`
	Descending bool `json:"desc"`
}

func maxFirst(metric string) []order {
	by := order{Descending: true}
	by.Metric.Name = metric
	return []order{by}
}

func names(list string) []named {
	var all []named
	for _, name := range split(list) {
		all = append(all, named{name})
	}
	return all
}

// A report has no tokens, so its cursor is the number of rows before.
var reportListing = listing{items: []string{"rows"}, next: func(reply gjson.Result, token string) string {
	offset, _ := strconv.ParseInt(token, 10, 64)
	if rows := reply.Get("rows.#").Int(); rows > 0 && offset+rows < reply.Get("rowCount").Int() {
		return strconv.FormatInt(offset+rows, 10)
	}
	return ""
}}

func (c *toolCall) property() string { return ga4.DataBase + "/properties" + id(c.target).path() }

func (c *toolCall) report(in gaPeriodIn, asked report) (_ tool.Text, err error) {
	if token, _ := in.Cursor.parts(); token != "" {
		if asked.Offset, err = strconv.Atoi(token); err != nil || asked.Offset < 0 {
			return "", invalid("cursor is not one of this tool's. Give next_cursor as it came, or leave it out.")
		}
	}
	asked.Dates = []dates{in.dates}
	reply, err := c.ask(platforms.Request{Path: c.property() + ":runReport", Body: platforms.JSON(asked)})
	return reportListing.page(c.scrub, reply, in.Cursor), err
}

func (p *portal) analyticsTools() []*tool.Tool {
	set := &toolSet{
		portal: p, network: ga4.Network, client: google.API, variables: googleVariables, targetVariable: analyticsProperty,
		targetForm: propertyID(""),
	}
	return []*tool.Tool{
		declare(set, reads, "list_accounts", "List Analytics accounts", "List the Google Analytics accounts that hold your properties.",
			func(c *toolCall, in listIn) (tool.Text, error) {
				if c.connected() {
					return c.listAccount(analyticsAccount(c))
				}
				return c.list(googleListing("accounts"), in.Cursor, ga4.AdminBase+"/accounts", platforms.Values())
			}),
		declare(set, reads, "list_properties", "List Analytics properties",
			"List a Google Analytics account's properties. A connected account lists its own.",
			func(c *toolCall, in gaPropertiesIn) (tool.Text, error) {
				if c.connected() {
					return c.listOwn("properties", ga4.AdminBase+"/properties"+id(c.target).path(), nil)
				}
				return c.list(googleListing("properties"), in.Cursor, ga4.AdminBase+"/properties",
					platforms.Values("filter", "parent:accounts/"+string(in.Owner)))
			}),
		declare(set, reads, "report", "Run an Analytics report",
			"Read any Google Analytics metrics for a period, grouped by any dimensions.",
			func(c *toolCall, in gaReportIn) (tool.Text, error) {
				return c.report(in.gaPeriodIn, report{Metrics: names(in.Metrics), Dimensions: names(in.Dimensions), Limit: in.Limit})
			}),
		declare(set, reads, "traffic_overview", "Read where visits come from",
			"Read users, sessions, engagement and key events by channel, busiest first.",
			func(c *toolCall, in gaPeriodIn) (tool.Text, error) {
				return c.report(in, report{
					Metrics:    names("activeUsers,sessions,engagementRate,averageSessionDuration,keyEvents"),
					Dimensions: names("sessionDefaultChannelGroup"),
					Order:      maxFirst("sessions"), Limit: 25,
				})
			}),
		declare(set, reads, "top_pages", "List the most viewed pages", "List a site's pages by their views in Google Analytics.",
			func(c *toolCall, in gaPagesIn) (tool.Text, error) {
				return c.report(in.gaPeriodIn, report{
					Metrics: names("screenPageViews,activeUsers,averageSessionDuration"), Dimensions: names("pagePath,pageTitle"),
					Order: maxFirst("screenPageViews"), Limit: in.Limit,
				})
			}),
		declare(set, reads, "realtime", "Read who is there now",
			"Read the active users of the last 30 minutes from Google Analytics, in up to 50 rows.",
			func(c *toolCall, in gaRealtimeIn) (tool.Text, error) {
				asked := report{Metrics: names("activeUsers"), Dimensions: names(in.Dimensions), Limit: 50}
				reply, err := c.ask(platforms.Request{Path: c.property() + ":runRealtimeReport", Body: platforms.JSON(asked)})
				return googleListing("rows").page(c.scrub, reply, in.Cursor), err
			}),
		declare(set, reads, "list_metadata", "List Analytics fields",
			"List the dimensions and then the metrics that ga4_report takes. It runs to several pages.",
			func(c *toolCall, in propertyIn) (tool.Text, error) {
				reply, err := c.ask(get(c.property()+"/metadata", nil))
				return googleListing("dimensions", "metrics").page(c.scrub, reply, in.Cursor), err
			}),
	}
}

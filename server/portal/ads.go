package portal

import (
	"errors"
	"fmt"
	"strings"

	"postern/platforms"
	"postern/platforms/googleads"
	"postern/server/tool"
)

// adsID is only digits, so it is safe in a query.
type adsID string

func (adsID) Clean(text string) (string, error) {
	digits := strings.ReplaceAll(strings.TrimPrefix(text, "customers/"), "-", "")
	if !isDigits(digits) {
		return "", errors.New("digits, with or without dashes")
	}
	return digits, nil
}

type customerIn struct {
	Customer adsID `json:"customerId" doc:"An id from google_ads_list_accounts. Default: the account's, or GOOGLE_ADS_CUSTOMER_ID."`
	accountIn
}

func (in customerIn) target() (string, string) { return "customerId", string(in.Customer) }

type periodIn struct {
	Period string `json:"dateRange" doc:"The days to count." arg:"enum=TODAY|YESTERDAY|LAST_7_DAYS|LAST_14_DAYS|LAST_30_DAYS|THIS_MONTH|LAST_MONTH,default=LAST_30_DAYS"`
	cursorIn
	customerIn
}

type campaignIn struct {
	Campaign adsID `json:"campaignId" doc:"An id from google_ads_list_campaigns." arg:"required"`
}

type adsCampaignsIn struct {
	OnlyEnabled bool `json:"onlyEnabled" doc:"Leave out paused and removed campaigns."`
	periodIn
}

type adsPerformanceIn struct {
	campaignIn
	periodIn
}

type adsGroupsIn struct {
	Campaign adsID `json:"campaignId" doc:"List only this campaign's."`
	periodIn
}

type adsKeywordsIn struct {
	Limit int `json:"limit" doc:"How many keywords to list in all." arg:"min=1,max=500,default=50"`
	periodIn
}

type adsQueryIn struct {
	Query string `json:"query" doc:"Such as: SELECT campaign.name, metrics.clicks FROM campaign WHERE segments.date DURING LAST_7_DAYS LIMIT 20" arg:"required"`
	cursorIn
	customerIn
}

type adsStatusIn struct {
	campaignIn
	Status string `json:"status" doc:"ENABLED spends money. REMOVED cannot be undone." arg:"required,enum=ENABLED|PAUSED|REMOVED"`
	customerIn
}

const (
	adsMetrics = "metrics.impressions, metrics.clicks, metrics.ctr, metrics.average_cpc, metrics.cost_micros, " +
		"metrics.conversions, metrics.cost_per_conversion"
	byImpressions = "metrics.impressions DESC"
	inMicros      = " Costs are millionths of the account's currency."
)

func (c *toolCall) search(query string, at cursor) (tool.Text, error) {
	token, _ := at.parts()
	reply, err := c.ask(googleads.Search(c.target, query, token))
	return googleListing("results").page(c.scrub, reply, at), err
}

// performance reads the usual metrics. A filter starts with " AND".
func (c *toolCall) performance(in periodIn, fields, resource, filter, order string) (tool.Text, error) {
	return c.search(fmt.Sprintf("SELECT %s, %s FROM %s WHERE segments.date DURING %s%s ORDER BY %s", fields, adsMetrics, resource,
		in.Period, filter, order), in.Cursor)
}

func (campaign adsID) filter() string {
	if campaign == "" {
		return ""
	}
	return " AND campaign.id = " + string(campaign)
}

func (p *portal) adsTools() []*tool.Tool {
	set := &toolSet{
		portal: p, network: googleads.Network, client: googleads.API, variables: googleVariables, targetVariable: adsCustomer,
		targetForm: adsID(""),
	}
	return []*tool.Tool{
		declare(set, reads, "list_accounts", "List Google Ads customers",
			"List the Google Ads customers that the login reaches directly. A connected account lists its own.",
			func(c *toolCall, in listIn) (tool.Text, error) {
				if c.connected() {
					return c.answer(struct {
						Names []string `json:"resourceNames"`
					}{[]string{"customers/" + c.target}}), nil
				}
				reply, err := c.ask(get(googleads.Customers, nil))
				return googleListing("resourceNames").page(c.scrub, reply, in.Cursor), err
			}),
		declare(set, reads, "list_campaigns", "List ad campaigns",
			"List Google Ads campaigns with their budgets and results, most shown first."+inMicros,
			func(c *toolCall, in adsCampaignsIn) (tool.Text, error) {
				filter := ""
				if in.OnlyEnabled {
					filter = " AND campaign.status = 'ENABLED'"
				}
				return c.performance(in.periodIn, "campaign.id, campaign.name, campaign.status, campaign.advertising_channel_type, "+
					"campaign_budget.amount_micros", "campaign", filter, byImpressions)
			}),
		declare(set, reads, "campaign_performance", "Read a campaign's results",
			"Read one Google Ads campaign's results by day, newest first."+inMicros,
			func(c *toolCall, in adsPerformanceIn) (tool.Text, error) {
				return c.performance(in.periodIn, "campaign.id, campaign.name, segments.date", "campaign", in.Campaign.filter(),
					"segments.date DESC")
			}),
		declare(set, reads, "list_ad_groups", "List ad groups",
			"List Google Ads ad groups with their results, most shown first."+inMicros,
			func(c *toolCall, in adsGroupsIn) (tool.Text, error) {
				return c.performance(in.periodIn, "ad_group.id, ad_group.name, ad_group.status, campaign.id, campaign.name", "ad_group",
					in.Campaign.filter(), byImpressions)
			}),
		declare(set, reads, "keyword_performance", "Read keywords' results",
			"List Google Ads keywords with their results, most shown first."+inMicros,
			func(c *toolCall, in adsKeywordsIn) (tool.Text, error) {
				const fields = "ad_group_criterion.keyword.text, ad_group_criterion.keyword.match_type, ad_group.name, campaign.name"
				return c.performance(in.periodIn, fields, "keyword_view", "", fmt.Sprintf("%s LIMIT %d", byImpressions, in.Limit))
			}),
		declare(set, reads, "run_query", "Query Google Ads",
			"Run a Google Ads Query Language query, which can only read. Bound it with LIMIT."+inMicros,
			func(c *toolCall, in adsQueryIn) (tool.Text, error) { return c.search(in.Query, in.Cursor) }),
		declare(set, replaces, "update_campaign_status", "Enable, pause or remove a campaign",
			"Enable, pause or remove a Google Ads campaign.", setCampaignStatus),
	}
}

type operation struct {
	Update struct {
		Name   string `json:"resourceName"`
		Status string `json:"status"`
	} `json:"update,omitzero"`
	Mask   string `json:"updateMask,omitempty"`
	Remove string `json:"remove,omitempty"`
}

func setCampaignStatus(c *toolCall, in adsStatusIn) (tool.Text, error) {
	campaigns := "customers" + id(c.target).path("campaigns")
	var change operation
	if name := campaigns + "/" + string(in.Campaign); in.Status == "REMOVED" {
		change.Remove = name
	} else {
		change.Update.Name, change.Update.Status, change.Mask = name, in.Status, "status"
	}
	return c.replace(platforms.Request{Path: "/" + campaigns + ":mutate", Body: platforms.JSON(struct {
		Operations []operation `json:"operations"`
	}{[]operation{change}})})
}

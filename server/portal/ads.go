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

func (campaign adsID) filter() string {
	if campaign == "" {
		return ""
	}
	return " AND campaign.id = " + string(campaign)
}

type customerIn struct {
	Customer adsID `json:"customerId" doc:"An id from google_ads_list_accounts. Default: the account's, or GOOGLE_ADS_CUSTOMER_ID."`
}

type periodIn struct {
	Period string `json:"dateRange" doc:"The days to count." arg:"enum=TODAY|YESTERDAY|LAST_7_DAYS|LAST_14_DAYS|LAST_30_DAYS|THIS_MONTH|LAST_MONTH,default=LAST_30_DAYS"`
	customerIn
}

type campaignIn struct {
	Campaign adsID `json:"campaignId" doc:"An id from google_ads_list_campaigns." arg:"required"`
}

const (
	adsMetrics = "metrics.impressions, metrics.clicks, metrics.ctr, metrics.average_cpc, metrics.cost_micros, " +
		"metrics.conversions, metrics.cost_per_conversion"
	byImpressions = "metrics.impressions DESC"
	inMicros      = " Costs are millionths of the account's currency."
)

func (c *toolCall) search(query string) (tool.Text, error) {
	token, _ := c.cursor.parts()
	return c.listFrom(googleListing("results"), googleads.Search(string(c.target), query, token))
}

// performance reads the usual metrics. A filter starts with " AND".
func (c *toolCall) performance(period, fields, resource, filter, order string) (tool.Text, error) {
	const query = "SELECT %s, %s FROM %s WHERE segments.date DURING %s%s ORDER BY %s"
	return c.search(fmt.Sprintf(query, fields, adsMetrics, resource, period, filter, order))
}

func (p *portal) adsTools() []*tool.Tool {
	set := &toolSet{
		portal: p, network: googleads.Network, client: googleads.API, variables: googleVariables,
		targetName: "customerId", targetVariable: adsCustomer, targetForm: adsID(""),
	}
	return []*tool.Tool{
		declare(set, lists, "list_accounts", "List Google Ads customers",
			"List the Google Ads customers that the login reaches directly. A connected account lists its own.",
			func(c *toolCall, _ noArguments) (tool.Text, error) {
				if c.connected() {
					return c.answer(parsed(map[string][]id{"resourceNames": {"customers/" + c.target}})), nil
				}
				return c.list(listing{items: []string{"resourceNames"}}, googleads.Customers)
			}),
		declare(set, lists, "list_campaigns", "List ad campaigns",
			"List Google Ads campaigns with their budgets and results, most shown first."+inMicros,
			func(c *toolCall, in struct {
				OnlyEnabled bool `json:"onlyEnabled" doc:"Leave out paused and removed campaigns."`
				periodIn
			}) (tool.Text, error) {
				const fields = "campaign.id, campaign.name, campaign.status, campaign.advertising_channel_type, campaign_budget.amount_micros"
				filter := ""
				if in.OnlyEnabled {
					filter = " AND campaign.status = 'ENABLED'"
				}
				return c.performance(in.Period, fields, "campaign", filter, byImpressions)
			}),
		declare(set, lists, "campaign_performance", "Read a campaign's results",
			"Read one Google Ads campaign's results by day, newest first."+inMicros,
			func(c *toolCall, in struct {
				campaignIn
				periodIn
			}) (tool.Text, error) {
				const fields = "campaign.id, campaign.name, segments.date"
				return c.performance(in.Period, fields, "campaign", in.Campaign.filter(), "segments.date DESC")
			}),
		declare(set, lists, "list_ad_groups", "List ad groups", "List Google Ads ad groups with their results, most shown first."+inMicros,
			func(c *toolCall, in struct {
				Campaign adsID `json:"campaignId" doc:"List only this campaign's."`
				periodIn
			}) (tool.Text, error) {
				const fields = "ad_group.id, ad_group.name, ad_group.status, campaign.id, campaign.name"
				return c.performance(in.Period, fields, "ad_group", in.Campaign.filter(), byImpressions)
			}),
		declare(set, lists, "keyword_performance", "Read keywords' results",
			"List Google Ads keywords with their results, most shown first."+inMicros,
			func(c *toolCall, in struct {
				Limit int `json:"limit" doc:"How many keywords to list in all." arg:"min=1,max=500,default=50"`
				periodIn
			}) (tool.Text, error) {
				const fields = "ad_group_criterion.keyword.text, ad_group_criterion.keyword.match_type, ad_group.name, campaign.name"
				return c.performance(in.Period, fields, "keyword_view", "", fmt.Sprintf("%s LIMIT %d", byImpressions, in.Limit))
			}),
		declare(set, lists, "run_query", "Query Google Ads",
			"Run a Google Ads Query Language query, which can only read. Bound it with LIMIT."+inMicros,
			func(c *toolCall, in struct {
				Query string `json:"query" doc:"Such as: SELECT campaign.name, metrics.clicks FROM campaign WHERE segments.date DURING LAST_7_DAYS LIMIT 20" arg:"required"`
				customerIn
			}) (tool.Text, error) {
				return c.search(in.Query)
			}),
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

func setCampaignStatus(c *toolCall, in struct {
	campaignIn
	Status string `json:"status" doc:"ENABLED spends money. REMOVED cannot be undone." arg:"required,enum=ENABLED|PAUSED|REMOVED"`
	customerIn
}) (tool.Text, error) {
	campaigns := "customers" + c.target.path("campaigns")
	var change operation
	if name := campaigns + "/" + string(in.Campaign); in.Status == "REMOVED" {
		change.Remove = name
	} else {
		change.Update.Name, change.Update.Status, change.Mask = name, in.Status, "status"
	}
	body := platforms.JSON(map[string][]operation{"operations": {change}})
	return c.replace(platforms.Request{Path: "/" + campaigns + ":mutate", Body: body})
}

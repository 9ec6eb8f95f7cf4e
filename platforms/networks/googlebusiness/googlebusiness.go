// Package googlebusiness publishes updates, events and offers to a location's Google Business Profile.
package googlebusiness

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"postern/platforms"
	"postern/platforms/google"
)

// Network is Google Business Profile. Google has figures for a location, but none for a post.
var Network = &platforms.Network{
	Name:     "google_business",
	Label:    "Google Business Profile",
	Style:    "Write for a nearby customer deciding where to go: the news or offer first, in two or three sentences. No hashtags or phone numbers; put a link on a button.",
	Settings: google.Settings("google_business", "Google Business Profile"),
	Steps: "Ask Google for access to the Business Profile APIs for a Cloud project. Then enable the Google My Business, " +
		"My Business Account Management and My Business Business Information APIs in it. " + google.Steps,
	Asks:         []platforms.Ask{{Field: platforms.FieldToken, Prompt: "Google access token with the business.manage scope"}},
	OAuth:        google.OAuth(google.ScopeBusiness),
	Identify:     identify,
	Refresh:      platforms.RefreshByOAuth,
	RefreshAhead: google.RefreshAhead,
	Rules:        rules,
	Check:        check,
	Prepare:      prepare,
	Search:       search,
}

const smallestPhoto = 10 << 10

type options struct {
	Type       string `json:"type"`
	Language   string `json:"language"`
	Button     string `json:"button"`
	ButtonURL  string `json:"button_url"`
	Starts     string `json:"starts"`
	Ends       string `json:"ends"`
	CouponCode string `json:"coupon_code"`
	RedeemURL  string `json:"redeem_url"`
	Terms      string `json:"terms"`
}

// dated posts have a title, a start and an end.
func (o options) dated() bool { return o.Type == "event" || o.Type == "offer" }

func (o options) hasButton() bool { return o.Button != "" && o.Button != "none" }

var optionList = []platforms.Option{
	{Name: "type", Type: platforms.String, Enum: []string{"standard", "event", "offer"}, Doc: "An event or offer needs title, starts and ends. Default standard."},
	{Name: "language", Type: platforms.String, Doc: "The text's language, such as pt-BR. Default: the location's."},
	{Name: "button", Type: platforms.String, Enum: []string{"none", "book", "order", "shop", "learn_more", "sign_up", "call"}, Doc: "A button under the post. All but call need button_url. An offer takes none."},
	{Name: "button_url", Type: platforms.String, Doc: "Where the button leads."},
	{Name: "starts", Type: platforms.String, Doc: "When an event or offer starts, in the location's own time: 2027-03-04 or 2027-03-04T09:00."},
	{Name: "ends", Type: platforms.String, Doc: "When it ends, in the same form. A date alone means the end of that day."},
	{Name: "coupon_code", Type: platforms.String, Doc: "An offer's code."},
	{Name: "redeem_url", Type: platforms.String, Doc: "Where an offer is redeemed online."},
	{Name: "terms", Type: platforms.String, Doc: "An offer's terms and conditions."},
}

func rules(_ platforms.Account, given platforms.Options) platforms.Rules {
	rules := platforms.Rules{
		Text: platforms.Limit{Max: 1500, Unit: platforms.CodePoints},
		Images: platforms.ImageRules{MediaRules: platforms.MediaRules{
			Max: 1, Types: []string{platforms.JPEG, platforms.PNG}, MaxBytes: 5_000_000, MinWidth: 250, MinHeight: 250, Pulled: true,
		}},
		Options: optionList,
	}
	if platforms.OptionsOf[options](given).dated() {
		rules.Title = platforms.Limit{Max: 58, Unit: platforms.CodePoints}
	}
	return rules
}

func check(_ platforms.Account, post platforms.Post) []string {
	chosen := platforms.OptionsOf[options](post.Options)
	problems := slices.Concat(checkType(chosen, post.Title), checkButton(chosen),
		platforms.CheckLinkOption("button_url", chosen.ButtonURL), platforms.CheckLinkOption("redeem_url", chosen.RedeemURL))
	if _, err := language.Parse(chosen.Language); chosen.Language != "" && err != nil {
		problems = append(problems, "options.language must be a language tag, such as en or pt-BR.")
	}
	for i, part := range post.Parts {
		for j, media := range part.Media {
			// Other types are converted, and may grow.
			if (media.Type == platforms.JPEG || media.Type == platforms.PNG) && media.Size < smallestPhoto {
				problems = append(problems, fmt.Sprintf("%s[%d] is %d bytes; Google Business Profile needs at least 10 KB. Use a larger or sharper photo.", platforms.MediaName(i), j, media.Size))
			}
		}
	}
	return problems
}

func checkType(chosen options, title string) []string {
	var problems []string
	if chosen.Type != "offer" && chosen.CouponCode+chosen.RedeemURL+chosen.Terms != "" {
		problems = append(problems, `options: coupon_code, redeem_url and terms belong to an offer. Set type to "offer", or leave them out.`)
	}
	if !chosen.dated() {
		if chosen.Starts+chosen.Ends != "" {
			problems = append(problems, `options: starts and ends belong to an event or offer. Set type to "event" or "offer", or leave them out.`)
		}
		return problems
	}
	if strings.TrimSpace(title) == "" {
		problems = append(problems, fmt.Sprintf("title is missing: an %s needs one. Give a title.", chosen.Type))
	}
	if _, err := scheduleOf(chosen); err != nil {
		problems = append(problems, err.Error())
	}
	return problems
}

func checkButton(chosen options) []string {
	leads := chosen.hasButton() && chosen.Button != "call"
	switch {
	case chosen.Type == "offer" && chosen.hasButton():
		return []string{`options.button: Google shows no button on an offer. Set it to "none", and use redeem_url.`}
	case leads && chosen.ButtonURL == "":
		return []string{"options.button_url is missing: this button needs an address to lead to."}
	case !leads && chosen.ButtonURL != "":
		return []string{`options.button_url needs a button that leads somewhere, such as "learn_more". Choose one, or set button_url to "".`}
	}
	return nil
}

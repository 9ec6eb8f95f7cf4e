// Package ga4 connects a Google Analytics 4 property, for the portal's tools.
package ga4

import (
	"cmp"
	"context"
	"path"

	"postern/platforms"
	"postern/platforms/google"
)

// The API that lists accounts and properties, and the one that reports.
const (
	AdminBase = "https://analyticsadmin.googleapis.com/v1beta"
	DataBase  = "https://analyticsdata.googleapis.com/v1beta"
)

// Network is Google Analytics.
var Network = google.Product(google.ScopeAnalytics, platforms.Network{
	Name:     "ga4",
	Label:    "Google Analytics",
	Mark:     "GA",
	Color:    "#a85400",
	Note:     "Google Analytics takes no posts. Use the ga4_ tools of the portal.",
	Steps:    "In a Google Cloud project, enable the Google Analytics Admin API and the Google Analytics Data API.",
	Identify: identify,
	Rules:    platforms.Rules{}.ForAll,
})

// Facts is what a connected property keeps.
type Facts struct {
	// AccountID is bare, with no "accounts/".
	AccountID string `json:"account_id"`
}

type summary struct {
	Account    string `json:"account"`
	Name       string `json:"displayName"`
	Properties []struct {
		Property string `json:"property"`
		Name     string `json:"displayName"`
	} `json:"propertySummaries"`
}

func identify(ctx context.Context, s *platforms.Actor) ([]platforms.Identity, error) {
	owners, err := google.List[summary](ctx, s, AdminBase+"/accountSummaries", platforms.Values("pageSize", "200"), "accountSummaries")
	if err != nil {
		return nil, err
	}
	var accounts []platforms.Account
	for _, owner := range owners {
		for _, property := range owner.Properties {
			id := path.Base(property.Property)
			accounts = append(accounts, platforms.Account{
				RemoteID: id, Handle: cmp.Or(property.Name, id), Name: property.Name + ", " + owner.Name,
				Facts: platforms.MustJSON(Facts{AccountID: path.Base(owner.Account)}),
			})
		}
	}
	return google.Identities(s, accounts, "This Google account can read no Google Analytics property. Sign in as a viewer of one.")
}

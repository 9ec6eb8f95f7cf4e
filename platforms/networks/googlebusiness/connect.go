package googlebusiness

import (
	"cmp"
	"context"
	"net/url"
	"path"
	"slices"
	"strings"

	"postern/platforms"
	"postern/platforms/google"
)

// The APIs that list accounts and describe locations. Posts and reviews are under Location.URL.
const (
	AccountsBase    = "https://mybusinessaccountmanagement.googleapis.com/v1"
	InformationBase = "https://mybusinessbusinessinformation.googleapis.com/v1"
)

// Location is what a connected account keeps. The ids are bare, with no "accounts/" or "locations/".
type Location struct {
	AccountID  string `json:"account_id"`
	LocationID string `json:"location_id"`
	Language   string `json:"language,omitempty"`
}

// LocationOf returns the location that an account posts to.
func LocationOf(account platforms.Account) Location { return platforms.FactsOf[Location](account) }

// URL is the location's address in the API for posts and reviews.
func (l Location) URL() string {
	return "https://mybusiness.googleapis.com/v4/accounts/" + url.PathEscape(l.AccountID) + "/locations/" + url.PathEscape(l.LocationID)
}

type listedLocation struct {
	Name     string `json:"name"`
	Title    string `json:"title"`
	Language string `json:"languageCode"`
	Address  struct {
		Lines    []string `json:"addressLines"`
		Locality string   `json:"locality"`
	} `json:"storefrontAddress"`
}

func identify(ctx context.Context, s *platforms.Session) ([]platforms.Identity, error) {
	owners, err := google.List[struct {
		Name string `json:"name"`
	}](ctx, s, AccountsBase+"/accounts", platforms.Values("pageSize", "20"), "accounts")
	if err != nil {
		return nil, err
	}
	var identities []platforms.Identity
	// A location can be reached through several accounts, and any of them can post to it.
	seen := map[string]bool{}
	for _, owner := range owners {
		ownerID := path.Base(owner.Name)
		query := platforms.Values("readMask", "name,title,languageCode,storefrontAddress", "pageSize", "100")
		locations, err := google.List[listedLocation](ctx, s, InformationBase+"/accounts/"+url.PathEscape(ownerID)+"/locations",
			query, "locations")
		if err != nil {
			return nil, err
		}
		for _, location := range locations {
			if !seen[location.Name] {
				seen[location.Name] = true
				identities = append(identities, platforms.Identity{Account: location.account(ownerID)})
			}
		}
	}
	if len(identities) == 0 {
		return nil, platforms.Errorf(platforms.Refused,
			"This Google account manages no business location. Sign in as an owner or manager of one.")
	}
	// Set last, since the token may have been renewed on the way.
	for i := range identities {
		identities[i].Credential = s.Credential
	}
	return identities, nil
}

func (l listedLocation) account(ownerID string) platforms.Account {
	id := path.Base(l.Name)
	// Branches share a title, so the name has the address too.
	name := slices.DeleteFunc(slices.Concat([]string{l.Title}, l.Address.Lines, []string{l.Address.Locality}),
		func(part string) bool { return part == "" })
	return platforms.Account{
		RemoteID: id, Handle: cmp.Or(l.Title, id), Name: strings.Join(name, ", "),
		Facts: platforms.MustJSON(Location{AccountID: ownerID, LocationID: id, Language: l.Language}),
	}
}

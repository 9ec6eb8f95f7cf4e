package ga4_test

import (
	"net/http"
	"strings"
	"testing"

	"postern/internal/test/platformtest"
	"postern/platforms/ga4"
)

func TestIdentifyListsThePropertiesOfEveryPage(t *testing.T) {
	pages := map[string]string{
		"": `{"nextPageToken": "b", "accountSummaries": [{"account": "accounts/1", "displayName": "Bakery",
			"propertySummaries": [{"property": "properties/11", "displayName": "Shop"}]}]}`,
		"b": `{"accountSummaries": [{"account": "accounts/2", "displayName": "Mill",
			"propertySummaries": [{"property": "properties/22", "displayName": "Blog"}]}]}`,
	}
	api := func(w http.ResponseWriter, r *http.Request) {
		platformtest.Answer(w, http.StatusOK, pages[r.URL.Query().Get("pageToken")])
	}
	const want = `11|Shop|Shop, Bakery|{"account_id":"1"}` + "\n" + `22|Blog|Blog, Mill|{"account_id":"2"}`
	if got := platformtest.Identify(t, ga4.Network, "", api); got != want {
		t.Errorf("got %s", got)
	}
	pages[""] = `{}`
	if got := platformtest.Identify(t, ga4.Network, "", api); !strings.Contains(got, "no Google Analytics property") {
		t.Errorf("with no property, got %s", got)
	}
}

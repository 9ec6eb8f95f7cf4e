package accounts_test

import (
	"slices"
	"strings"
	"testing"

	"postern/db"
	"postern/internal/lib/phrase"
	"postern/internal/service/accounts"
)

func TestWhatANameCanMean(t *testing.T) {
	all := []db.Account{
		{ID: "a1", Network: "x", Handle: "Bakery", RemoteID: "100"},
		{ID: "b2", Network: "telegram", Handle: "@bakery", RemoteID: "-200"},
		{ID: "c3", Network: "google_business", RemoteID: "locations/3"},
	}
	for name, want := range map[string][]string{
		"": {"a1", "b2", "c3"}, "A1": {"a1"}, "bakery": {"a1", "b2"}, "@BAKERY": {"a1", "b2"}, "-200": {"b2"},
		"X": {"a1"}, "google-business": {"c3"}, "@": nil, "@x": nil, "bake": nil,
	} {
		var got []string
		for _, account := range accounts.Called(all, name) {
			got = append(got, account.ID)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q means %q, not %q", name, got, want)
		}
	}
}

func TestEachAudienceIsOfferedWhatItCanDo(t *testing.T) {
	problem := accounts.NeedsReconnect(db.Account{Network: "x", Handle: "bakery", Trouble: "Its token ended."})
	steps := map[phrase.Kind]string{
		phrase.Agent: "request_account_reauth_link", phrase.Terminal: "postern accounts add x", phrase.Page: "Accounts page",
	}
	for _, reader := range []phrase.Kind{phrase.Anyone, phrase.Agent, phrase.Terminal, phrase.Page} {
		text := problem.For(phrase.Audience{Kind: reader})
		for kind, step := range steps {
			if strings.Contains(text, step) != (kind == reader) {
				t.Errorf("audience %d reads %q", reader, text)
			}
		}
	}
}

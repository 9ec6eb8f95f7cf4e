package platformtest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"postern/platforms"
)

type handlerTransport http.HandlerFunc

func (h handlerTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	h(w, r)
	return w.Result(), nil
}

// Identify connects a service that has no fake, with the handler as its API.
// It returns a line for each account (id, handle, name and facts), or else the error's message.
func Identify(t testing.TB, network *platforms.Network, handle string, api http.HandlerFunc) string {
	t.Helper()
	const token = "given-token"
	identities, err := network.Identify(t.Context(), &platforms.Actor{
		Env:     platforms.Env{Fixed: &http.Client{Transport: handlerTransport(api)}, Setting: Fixture{Network: network}.setting},
		Network: network, Account: platforms.Account{Handle: handle}, Credential: platforms.Credential{Token: token},
	})
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, identity := range identities {
		account := identity.Account
		if identity.Credential.Token != token {
			t.Errorf("%s did not get the token that was given", account.RemoteID)
		}
		lines = append(lines, fmt.Sprintf("%s|%s|%s|%s", account.RemoteID, account.Handle, account.Name, string(account.Facts)))
	}
	return strings.Join(lines, "\n")
}

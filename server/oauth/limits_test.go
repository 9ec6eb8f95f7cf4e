package oauth_test

import (
	"fmt"
	"net/http"
	"testing"
	"testing/synctest"
	"time"
)

func TestFailedTokenRequestsAreLimitedAndLockNobodyOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newSite(t).client()
		tokens := c.connect()
		revoke := func() answer { return c.send(http.MethodPost, "/oauth/revoke", "client_id=unknown&token=x") }
		for range 50 {
			c.exchange("wrong").refused("invalid_grant")
			revoke().refused("invalid_client")
		}
		equal(t, "Retry-After", c.exchange("wrong").is(http.StatusTooManyRequests).Header().Get("Retry-After") != "", true)
		revoke().is(http.StatusTooManyRequests)
		c.refresh(tokens).is(http.StatusOK)

		time.Sleep(time.Minute)
		c.Set("rate_limits", "off")
		for range 101 {
			c.exchange("wrong").refused("invalid_grant")
		}
	})
}

func TestNewClientsAreLimitedBeforeTheirDocumentsAreFetched(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, fetches := newSite(t), 0
		s.Internet.Serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			fetches++
			fmt.Fprint(w, asJSON(args{"client_id": "https://agent.example" + r.URL.Path, "redirect_uris": []string{callback}}))
		}))
		known := s.client()
		known.connect()
		time.Sleep(time.Minute)
		ask := func(n int) answer { return s.get(s.clientWithID(fmt.Sprint("https://agent.example/", n)).page()) }
		for n := range 10 {
			ask(n).is(http.StatusOK)
		}
		for range 2 {
			ask(10).is(http.StatusTooManyRequests, "new clients")
		}
		s.client().consent().is(http.StatusTooManyRequests)
		equal(t, "fetches", fetches, 10)

		s.clientWithID("https://agent.example/9").connect()
		known.connect()
		time.Sleep(time.Minute)
		ask(10).is(http.StatusOK)
	})
}

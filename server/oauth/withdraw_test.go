package oauth_test

import (
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"postern/internal/lib/duration"
	"postern/internal/service/grants"
	"postern/internal/test/apptest"
)

func TestEndingAConnectionStopsItsPosts(t *testing.T) {
	const said = "1 post now waits for approval"
	connection := func(c client) string { return c.CLI("clients", "connections").Get("0.id").Str }
	command := func(c client, words ...string) { c.Contains(c.Try("", words...).Out, said) }
	for name, end := range map[string]func(c client, code string, tokens answer){
		"disconnect": func(c client, _ string, _ answer) { command(c, "clients", "disconnect", connection(c)) },
		"block":      func(c client, _ string, _ answer) { command(c, "clients", "block", c.id) },
		"revoke":     func(c client, _ string, _ answer) { command(c, "clients", "revoke", c.id) },
		"removal":    func(c client, _ string, _ answer) { command(c, "users", "remove", "baker") },
		"the workspace's page": func(c client, _ string, _ answer) {
			c.post("/w/default/clients/"+connection(c)+"/disconnect", nil).is(http.StatusSeeOther)
		},
		"the operator's page": func(c client, _ string, _ answer) {
			c.as("users", "link").post("/server/clients?verdict=block&client="+c.id, nil).is(http.StatusSeeOther)
		},
		"a replayed code": func(c client, code string, _ answer) { c.exchange(code).refused("invalid_grant") },
		"the client itself": func(c client, _ string, tokens answer) {
			c.post("/oauth/revoke", with(nil, "client_id", c.id, "token", tokens.Get("access_token").Str)).is(http.StatusOK)
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newSite(t).as("users", "invite", "baker").client()
			code, other := c.code(), c.Agent()
			tokens := c.exchange(code)
			stopped := c.agent(tokens).Call("schedule_post", apptest.TextPost(c.Practice(), "Rye", time.Hour)).Get("scheduleId").Str
			spared := other.Call("schedule_post", apptest.TextPost(c.Practice(), "Oat", time.Hour)).Get("scheduleId").Str
			end(c, code, tokens)
			// Letting the client in again approves nothing.
			c.Try("", "clients", "verify", c.id)
			equal(t, "awaiting approval", other.Expect(stopped, "draft").Get("awaiting_approval").Bool(), true)
			other.Expect(spared, "scheduled")
		})
	}
}

func TestALongExpiredConnectionsPostsCanStillBeStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newSite(t).client()
		reader := c.Agent()
		post := c.agent(c.connect()).Call("schedule_post", apptest.TextPost(c.Practice(), "Rye", 365*duration.Day)).Get("scheduleId").Str
		time.Sleep(200 * duration.Day)
		if err := grants.Sweep(t.Context(), c.Store); err != nil {
			t.Fatal(err)
		}
		reader.Expect(post, "scheduled")
		c.CLI("clients", "revoke", c.id)
		reader.Expect(post, "draft")
	})
}

package oauth_test

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/service/audit"
	"postern/internal/service/grants"
	"postern/internal/test/apptest"
	"postern/server"
)

func TestACodeWorksOnceForTheClientThatAsked(t *testing.T) {
	c := newSite(t).client()
	code := c.code()
	c.exchange(code, "code_verifier", verifier+"x").refused("invalid_grant")
	c.exchange(code, "code_verifier", "").refused("invalid_grant")
	c.exchange(code, "redirect_uri", callback+"2").refused("invalid_grant")
	c.exchange(code, "client_id", c.client().id).refused("invalid_grant")
	c.exchange(code, "client_id", "unknown").refused("invalid_client")
	c.exchange(code, "resource", apptest.Address+"/mcp").refused("invalid_target")
	c.exchange(code, "grant_type", "refresh_token", "refresh_token", code).refused("invalid_grant")
	c.exchange(code, "grant_type", "client_credentials").refused("unsupported_grant_type")
	tokens := c.exchange(code).is(http.StatusOK)

	c.exchange(code, "code_verifier", verifier+"x").refused("invalid_grant")
	equal(t, "after a stranger tried the code", c.works(tokens), true)
	c.exchange(code).refused("invalid_grant")
	equal(t, "after the code was reused", c.works(tokens), false)
}

func TestOnlyAnAccessTokenCallsAndOnlyAtItsResource(t *testing.T) {
	c := newSite(t).client()
	for resource, want := range map[string][3]int{
		"":                               {200, 401, 401},
		apptest.Address + server.MCPPath: {200, 401, 401},
		apptest.Address + "/mcp":         {401, 200, 401},
		apptest.Address + "/mcp/x/":      {401, 401, 200},
		apptest.Address + "/api/mcp/sse": {401, 401, 401},
		apptest.Address + "/":            {200, 200, 200},
	} {
		tokens := c.refresh(c.asking("resource", resource).connect())
		equal(t, resource, [3]int{c.status(tokens, server.MCPPath), c.status(tokens, "/mcp"), c.status(tokens, "/mcp/x")}, want)
	}
	for _, other := range []string{c.code(), c.connect().Get("refresh_token").Str} {
		refusal := c.send(http.MethodPost, server.MCPPath, "{}", "Authorization", "Bearer "+other).is(http.StatusUnauthorized)
		c.Contains(refusal.Header().Get("WWW-Authenticate"), `error="invalid_token"`, "resource_metadata")
	}
}

func TestARefreshTokenMayBeReplayedOnlyWithinTheGrace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newSite(t).client()
		first := c.connect()
		second := c.refresh(first).is(http.StatusOK)
		third := c.refresh(second).is(http.StatusOK)
		equal(t, "it rotates", third.Get("refresh_token").Str != second.Get("refresh_token").Str, true)

		time.Sleep(grants.RefreshGrace)
		replay := c.refresh(first).is(http.StatusOK)
		equal(t, "a replay joins the one line", replay.Get("refresh_token").Str, third.Get("refresh_token").Str)
		equal(t, "both processes work", c.works(replay) && c.works(third), true)

		time.Sleep(time.Second)
		c.refresh(first).refused("invalid_grant")
		equal(t, "audited", c.AuditRows()[0].Tool+" "+c.AuditRows()[0].ClientID, "oauth_replayed_refresh "+c.id)
		c.refresh(third).refused("invalid_grant")
		equal(t, "after reuse", c.works(third), false)
	})
}

func TestEverythingExpiresAndIsSwept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite(t)
		c, blocked := s.client(), s.client()
		s.client()
		s.CLI("clients", "block", blocked.id)
		code, tokens := c.code(), c.connect()
		clientsAfter := func(d time.Duration) int64 {
			time.Sleep(d)
			if err := grants.Sweep(t.Context(), s.Store); err != nil {
				t.Fatal(err)
			}
			return s.CLI("clients", "list", "--all").Get("#").Int()
		}
		equal(t, "after an hour", clientsAfter(time.Hour), 3)
		c.exchange(code).refused("invalid_grant")
		equal(t, "an old access token", s.works(tokens), false)
		for range 2 {
			equal(t, "in use", clientsAfter(89*duration.Day), 2)
			tokens = c.refresh(tokens).is(http.StatusOK)
			equal(t, "refreshed", s.works(tokens), true)
		}
		equal(t, "idle", clientsAfter(90*duration.Day), 2)
		c.refresh(tokens).refused("invalid_grant")
		equal(t, "only the blocked one stays", clientsAfter(91*duration.Day), 1)
		blocked.exchange(code).refused("invalid_grant")
	})
}

func TestAClientCanRevokeItsOwnTokens(t *testing.T) {
	c := newSite(t).client()
	revoke := func(clientID, token string) answer {
		return c.post("/oauth/revoke", with(nil, "client_id", clientID, "token", token))
	}
	revoke(c.id, "unknown").is(http.StatusOK)
	for _, kind := range []string{"access_token", "refresh_token"} {
		tokens := c.connect()
		revoke(c.client().id, tokens.Get(kind).Str).refused("invalid_grant")
		equal(t, "before", c.works(tokens), true)
		revoke(c.id, tokens.Get(kind).Str).is(http.StatusOK)
		equal(t, "after", c.works(tokens), false)
		c.refresh(tokens).refused("invalid_grant")
	}
}

func TestARefreshTokenIsKnownAgainAfterItsRowHasGone(t *testing.T) {
	c := newSite(t).client()
	first := c.connect()
	latest := c.refresh(first).is(http.StatusOK)
	// This drops the first token's row, as a thousand quick refreshes would.
	grantID := c.CLI("clients", "connections").Get("0.id").Str
	c.Write(func(tx *db.Tx) error { return tx.AddToken("another", db.RefreshToken, grantID, db.Now(), 2) })

	altered := strings.Replace(first.Get("refresh_token").Str, "refresh_", "refresh_0", 1)
	c.token(with(nil, "grant_type", "refresh_token", "refresh_token", altered)).refused("invalid_grant")
	c.client().refresh(first).refused("invalid_grant")
	equal(t, "after an altered token, and another client's try", c.works(latest), true)
	c.refresh(first).refused("invalid_grant")
	equal(t, "audited", c.AuditRows()[0].Tool, "oauth_replayed_refresh")
	equal(t, "after reuse", c.works(latest), false)
	equal(t, "in a call's arguments", audit.Redact([]byte(first.Get("refresh_token").Raw)), `"[REDACTED]"`)
}

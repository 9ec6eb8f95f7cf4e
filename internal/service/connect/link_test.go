package connect_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"postern/db"
	"postern/internal/service/access"
	"postern/internal/test/apptest"
	"postern/internal/test/platformtest"
	"postern/platforms/meta/metatest"
	"postern/platforms/networks/bluesky/blueskytest"
	"postern/platforms/networks/instagram/instagramtest"
	"postern/platforms/networks/linkedin/linkedintest"
	"postern/platforms/networks/pinterest/pinteresttest"
	"postern/platforms/networks/x/xtest"
)

func (s *site) link(accountID string) string {
	return s.Agent("--access", "read").Call("request_account_reauth_link", apptest.Args{"social_account_id": accountID}).Get("reauth_url").Str
}

func (s *site) follow(link string) string {
	s.T.Helper()
	return s.allow(s.visit(link, http.StatusSeeOther).Header().Get("Location"))
}

func TestLinkToConsent(t *testing.T) {
	onSite(t, "keeps the id and the queue, and is for one account", xtest.Fixture(), func(t *testing.T, s *site) {
		id, agent := s.CLI("accounts", "add", "x", "--token", "x-access-1").Get("id").Str, s.Agent()
		s.fake.ExpireToken()
		post := agent.Call("post_now", agent.PostOf(id, "x", "text", "Rye")).Get("event_id").Str
		s.RunAfter(0, time.Second)
		agent.Expect(post, "scheduled")

		link := s.link(id)
		s.wire.Reply("/users/me", http.StatusOK, `{"data":{"id":"2","username":"mill"}}`)
		s.visit(s.follow(link), http.StatusForbidden, "another X account")
		if all := s.connected(); len(all) != 1 || all[0].Available() || all[0].Handle != "cornerbakery" {
			t.Fatalf("something changed: %+v", all)
		}
		s.wire.Handle("/users/me", nil)
		s.visit(s.follow(link), http.StatusOK, "connected again")
		s.RunAfter(0, time.Second)
		agent.Expect(post, "posted")
	})
	onSite(t, "does not bring back a removed account", xtest.Fixture(), func(t *testing.T, s *site) {
		link := s.link(s.CLI("accounts", "add", "x", "--token", "x-access-1").Get("id").Str)
		back := s.follow(link)
		s.CLI("accounts", "remove", "x")
		s.visit(back, http.StatusNotFound)
		s.visit(link, http.StatusGone, "removed")
		if len(s.connected()) > 0 {
			t.Error("it is back")
		}
	})
	onSite(t, "ends with its maker's key, even halfway", xtest.Fixture(), func(_ *testing.T, s *site) {
		link := s.link(s.CLI("accounts", "add", "x", "--token", "x-access-1").Get("id").Str)
		back := s.follow(link)
		s.CLI("keys", "revoke", "test agent")
		s.visit(back, http.StatusGone, "no longer has access")
		s.visit(link, http.StatusGone, "no longer has access")
	})
	onSite(t, "ends with the member who made its key, though that has expired", xtest.Fixture(), func(_ *testing.T, s *site) {
		id := s.CLI("accounts", "add", "x", "--token", "x-access-1").Get("id").Str
		s.CLI("users", "invite", "editor")
		maker := access.Caller{Workspace: s.Workspace(), Level: access.Person, MemberID: s.CLI("users", "list").Get(`#(name=="editor").id`).Str}
		var agent access.Caller
		s.Write(func(tx *db.Tx) (err error) {
			agent.Key, _, err = access.CreateKey(tx, maker, "brief", access.Limits{Level: access.Read}, time.Minute)
			return err
		})
		link := apptest.Address + s.Connector.LinkFor(agent, db.Account{ID: id, WorkspaceID: s.Workspace().ID})
		time.Sleep(2 * time.Minute)
		s.visit(link, http.StatusSeeOther)
		s.CLI("users", "remove", "editor")
		s.visit(link, http.StatusGone, "no longer has access")
	})
	onSite(t, "uses the login that the account has", instagramtest.FacebookFixture(), func(_ *testing.T, s *site) {
		link := s.link(s.CLI("accounts", "add", "instagram", "--token", metatest.UserToken).Get("id").Str)
		s.Set("instagram_client_id", "other-app")
		s.Contains(s.visit(link, http.StatusSeeOther).Header().Get("Location"), "facebook.com")
	})
	onSite(t, "comes with a dead Pinterest token's error", pinteresttest.Fixture(), func(_ *testing.T, s *site) {
		boards := apptest.Args{"social_account_id": s.CLI("accounts", "add", "pinterest", "--token", platformtest.IssuedToken).Get("id").Str}
		s.fake.ExpireToken()
		agent := s.Agent()
		s.visit(s.follow(agent.Refused("list_pinterest_boards", boards, `"expired":true`).Get("reauth_url").Str), http.StatusOK)
		s.Contains(agent.Call("list_pinterest_boards", boards).Text, "Bread")
	})
}

func TestLinkToForm(t *testing.T) {
	addBluesky := func(s *site) string {
		return s.CLI("accounts", "add", "bluesky", "--handle", blueskytest.Handle, "--password", blueskytest.Password).Get("id").Str
	}
	onSite(t, "takes a password, for the server that the account has", blueskytest.Fixture(), func(t *testing.T, s *site) {
		link := s.link(addBluesky(s))
		form := s.visit(link, http.StatusOK, `type="password"`, blueskytest.Handle)
		s.Contains(form.Header().Get("Content-Security-Policy"), "default-src 'none'", "frame-ancestors 'none'")
		s.submit(link, "password=", http.StatusBadRequest, "Fill in")
		if page := s.submit(link, "password=not-the-password", http.StatusBadRequest, "<form"); strings.Contains(page.Body.String(), "not-the-password") {
			t.Error("the password is shown")
		}
		s.submit(link, "server=https://other.example&password="+blueskytest.Password, http.StatusOK, "connected again")
		if server := s.connected()[0].Server; server != "https://"+blueskytest.Host || s.wire.Count("other.example") > 0 {
			t.Errorf("the server is %s", server)
		}
	})
	onSite(t, "is throttled, signed and expires", blueskytest.Fixture(), func(_ *testing.T, s *site) {
		id := addBluesky(s)
		link := s.link(id)
		for range 5 {
			s.submit(link, "password=wrong", http.StatusBadRequest)
		}
		s.submit(link, "password="+blueskytest.Password, http.StatusTooManyRequests)
		s.visit(strings.Replace(link, id, s.Practice(), 1), http.StatusNotFound)
		time.Sleep(time.Hour)
		s.submit(link, "password="+blueskytest.Password, http.StatusGone, "expired")
	})
	onSite(t, "takes a token where no app is set, and keeps the refresh token", linkedintest.PageFixture(), func(t *testing.T, s *site) {
		id := s.CLI("accounts", "add", "linkedin", "--all", "--token", platformtest.IssuedToken, "--refresh-token", platformtest.IssuedRefreshToken).Get("0.id").Str
		s.Set("linkedin_client_id", "")
		link := s.link(id)
		s.visit(link, http.StatusOK, "linkedin_client_id", `name="token"`)
		s.submit(link, "token="+platformtest.IssuedToken, http.StatusOK)

		s.Set("linkedin_client_id", platformtest.IssuedClientID)
		s.fake.ExpireToken()
		agent := s.Agent()
		agent.Call("post_now", agent.PostOf(id, "linkedin", "text", "Rye"))
		if s.RunAfter(0, time.Second); !slices.Equal(s.fake.Published(), []string{"Rye"}) {
			t.Errorf("published %q", s.fake.Published())
		}
	})
}

func TestLinkTool(t *testing.T) {
	onSite(t, "has nothing to ask of a practice account", xtest.Fixture(), func(_ *testing.T, s *site) {
		answer := s.Agent().Call("request_account_reauth_link", apptest.Args{"social_account_id": s.Practice()})
		s.Contains(answer.Text, `"is_available":true`, "never needs")
		s.visit(answer.Get("reauth_url").Str, http.StatusOK, "Nothing to do")
	})
	onSite(t, "without serve names the command and its workspace", xtest.Fixture(), func(_ *testing.T, s *site) {
		s.CLI("workspaces", "create", "cafe")
		id := s.CLI("accounts", "add", "x", "--token", "x-access-1", "--workspace", "cafe").Get("id").Str
		output := s.Try("", "tools", "call", "request_account_reauth_link", `{"social_account_id":"`+id+`"}`, "--workspace", "cafe")
		s.Contains(output.Out+output.Err, "needs postern serve", "postern accounts add x --workspace cafe")
	})
}

func TestALinkIsAuditedAndKeptPrivate(t *testing.T) {
	onSite(t, "by consent", xtest.Fixture(), func(t *testing.T, s *site) {
		id := s.CLI("accounts", "add", "x", "--token", "x-access-1").Get("id").Str
		link := s.link(id)
		left := s.visit(link, http.StatusSeeOther)
		back := s.allow(left.Header().Get("Location"))
		landed := s.visit(back+"&note=a;b", http.StatusOK, "connected again")
		for _, header := range []http.Header{left.Header(), landed.Header()} {
			if header.Get("Referrer-Policy") != "no-referrer" || header.Get("Cache-Control") != "no-store" {
				t.Errorf("the headers are %v", header)
			}
		}
		var connectors []string
		for _, row := range s.AuditRows() {
			if row.Tool == "connect_account" && strings.Contains(row.Outcome, id) {
				connectors = append(connectors, row.Caller)
			}
		}
		if slices.Sort(connectors); !slices.Equal(connectors, []string{"operator", "reconnect link"}) {
			t.Errorf("the audit log says that %q connected it", connectors)
		}

		rows := len(s.AuditRows())
		s.visit(back, http.StatusGone)
		s.visit(link+"0", http.StatusNotFound)
		if added := len(s.AuditRows()) - rows; added != 0 {
			t.Errorf("a used answer and a false link wrote %d audit rows", added)
		}
	})
	onSite(t, "by form", blueskytest.Fixture(), func(t *testing.T, s *site) {
		link := s.link(s.CLI("accounts", "add", "bluesky", "--handle", blueskytest.Handle, "--password", blueskytest.Password).Get("id").Str)
		s.Contains(s.visit(link, http.StatusOK).Header().Get("Referrer-Policy"), "same-origin")
		rows := len(s.AuditRows())
		for range 5 {
			s.submit(link, "password=not-the-password", http.StatusBadRequest)
		}
		if wait := s.submit(link, "password=x", http.StatusTooManyRequests).Header().Get("Retry-After"); wait == "" {
			t.Error("the refusal names no wait")
		}
		all := s.AuditRows()
		if len(all) != rows+5 || strings.Contains(fmt.Sprint(all), "not-the-password") {
			t.Errorf("five tries and a refused one left %+v", all)
		}
	})
}

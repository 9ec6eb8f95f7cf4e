package connect_test

import (
	"bytes"
	"net/http"
	"strings"
	"testing"
	"time"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/audit"
	"postern/internal/service/connect"
	"postern/platforms/meta/metatest"
	"postern/platforms/networks/facebook/facebooktest"
	"postern/platforms/networks/x/xtest"
)

func (s *site) person(workspace string) *app.Call {
	caller, err := s.Callers.Local(workspace, access.Person)
	if err != nil {
		s.T.Fatal(err)
	}
	return s.NewCall(caller, audit.NewOrigin("web"), phrase.Page)
}

func (s *site) finish(workspace, id string, remoteIDs []string) error {
	_, err := app.ConnectAccounts.Do(s.T.Context(), s.person(workspace), connect.Choice{SignInID: id, RemoteIDs: remoteIDs})
	return err
}

func TestPagesFlow(t *testing.T) {
	onSite(t, "returns to the page, where only its workspace can finish, once", facebooktest.Fixture(), func(t *testing.T, s *site) {
		workspace := s.Workspace().ID
		consent, err := app.StartSignIn.Do(t.Context(), s.person("default"), connect.Request{Network: "facebook", Return: "/accounts?w=1", Host: "127.0.0.1:8484"})
		if err != nil {
			t.Fatal(err)
		}
		back := s.visit(s.allow(consent.URL), http.StatusSeeOther).Header().Get("Location")
		id, returned := strings.CutPrefix(strings.TrimSuffix(back, "&w=1"), "http://127.0.0.1:8484/accounts?sign_in=")
		signIn, err := s.Connector.Open(workspace, id)
		if !returned || err != nil || len(signIn.Choices) != 2 {
			t.Fatalf("%s: %+v, %v", back, signIn, err)
		}
		if row, err := s.Store.NetworkSignIn(id); err != nil || bytes.Contains(row.Sealed, []byte(metatest.PageToken)) {
			t.Errorf("the sign-in is not sealed: %v", err)
		}
		s.CLI("workspaces", "create", "other")
		bakery := []string{metatest.PageID}
		for _, try := range []struct {
			name, workspace, id string
			chosen              []string
			want                fault.Code
		}{
			{"the id that the starter knows", workspace, consent.ID, bakery, fault.Gone},
			{"another workspace", "other", id, bakery, fault.Gone},
			{"a Page out of reach", workspace, id, []string{metatest.PageID, "9"}, fault.Invalid},
			{"no choice", workspace, id, nil, fault.Invalid},
		} {
			if err := s.finish(try.workspace, try.id, try.chosen); fault.CodeOf(err) != try.want || len(s.connected()) > 0 {
				t.Errorf("%s: %v, with %d connected", try.name, err, len(s.connected()))
			}
		}
		if err := s.finish(workspace, id, bakery); err != nil || len(s.connected()) != 1 {
			t.Fatal(err)
		}
		if err := s.finish(workspace, id, bakery); fault.CodeOf(err) != fault.Gone {
			t.Errorf("a second time: %v", err)
		}
	})
	onSite(t, "returns to no other site", xtest.Fixture(), func(t *testing.T, s *site) {
		for _, to := range []string{"https://other.example/", "//other.example", `/\other.example`, "/\t/other.example", "accounts"} {
			if _, err := app.StartSignIn.Do(t.Context(), s.person("default"), connect.Request{Network: "x", Return: to}); fault.CodeOf(err) != fault.Invalid {
				t.Errorf("%q: %v", to, err)
			}
		}
	})
	onSite(t, "an abandoned sign-in is swept", xtest.Fixture(), func(t *testing.T, s *site) {
		left := func(run bool) (count int) {
			if _, err := app.StartSignIn.Do(t.Context(), s.person("default"), connect.Request{Network: "x"}); err != nil {
				t.Fatal(err)
			}
			if time.Sleep(connect.Lifetime); run {
				s.RunAfter(0, time.Second)
			}
			s.Write(func(tx *db.Tx) (err error) { count, err = tx.DeleteOld(db.OldNetworkSignIns, db.Now()); return err })
			return count
		}
		if without, with := left(false), left(true); without != 1 || with != 0 {
			t.Errorf("%d were left without the chore, and %d with it", without, with)
		}
	})
}

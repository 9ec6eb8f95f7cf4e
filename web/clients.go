package web

import (
	"fmt"
	"net/url"
	"slices"

	"postern/db"
	"postern/internal/service/grants"
	"postern/server"
)

const trustPath = "/server/clients"

func (s *site) routeClients() {
	s.routeAuthorize()
	s.page(inWorkspace+"/clients", people, s.showClients)
	s.form(inWorkspace+"/clients/{id}/disconnect", people, s.disconnectClient, s.showClients)
	s.page(trustPath, operators, s.showTrust)
	// The client is in the query, since its id may be a URL.
	s.form(trustPath, operators, s.judgeClient, s.showTrust)
}

type grantRow struct {
	db.Grant
	Only    []accountView
	Host    string
	Blocked bool
}

func (s *site) showClients(v *visit) error {
	live, err := grants.Live(s.Store.Reader, v.Workspace.ID)
	if err != nil {
		return err
	}
	page := struct {
		Rows     []grantRow
		Endpoint string
	}{Endpoint: v.Address() + server.MCPPath}
	for _, grant := range slices.Backward(live) {
		client, err := s.Store.Client(grant.ClientID)
		if err != nil {
			return err
		}
		row := grantRow{Grant: grant, Only: make([]accountView, len(grant.Accounts)), Blocked: client.Barred()}
		if redirect, err := url.Parse(grant.RedirectURI); err == nil {
			row.Host = redirect.Hostname()
		}
		for i, id := range grant.Accounts {
			if row.Only[i], err = v.account(id); err != nil {
				return err
			}
		}
		page.Rows = append(page.Rows, row)
	}
	return v.render("clients", page)
}

func (s *site) disconnectClient(v *visit) error {
	var ended grants.Ended
	err := v.change("disconnect_client", subject{ID: v.r.PathValue("id")}, func(tx *db.Tx) (err error) {
		ended, err = grants.End(tx, s.Posts, v.Workspace.ID, v.r.PathValue("id"))
		return err
	})
	if err != nil {
		return err
	}
	return v.done(v.Base()+"/clients", fmt.Sprintf("Disconnected %s. %s", ended.Name, ended.Summary()))
}

type trustRow struct{ grants.Listed }

// Action is where a verdict on the client is posted.
func (r trustRow) Action(verdict string) string {
	return trustPath + "?" + url.Values{"client": {r.ID}, "verdict": {verdict}}.Encode()
}

// CanVerify is false where that would change nothing, or be refused.
func (r trustRow) CanVerify() bool {
	return r.State() != db.Verified && (r.RevokedAt == 0 || grants.HasDocument(r.ID))
}

func (s *site) showTrust(v *visit) error {
	clients, err := grants.List(s.Store.Reader, false)
	if err != nil {
		return err
	}
	rows := make([]trustRow, len(clients))
	for i, client := range clients {
		rows[i] = trustRow{client}
	}
	return v.render("trust", rows)
}

func (s *site) judgeClient(v *visit) error {
	var judged grants.Judged
	err := v.outside().change(v.Field("verdict")+"_client", subject{ID: v.Field("client")}, func(tx *db.Tx) (err error) {
		judged, err = grants.Judge(tx, s.Posts, v.Field("client"), grants.Verdict(v.Field("verdict")))
		return err
	})
	if err != nil {
		return err
	}
	return v.done(trustPath, judged.Summary())
}

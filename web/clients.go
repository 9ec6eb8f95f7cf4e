package web

import (
	"fmt"
	"net/url"
	"slices"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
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
	live, err := app.ListGrants.Do(v.r.Context(), v.call, app.None{})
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
		row := grantRow{Grant: grant, Blocked: client.Barred()}
		if redirect, err := url.Parse(grant.RedirectURI); err == nil {
			row.Host = redirect.Hostname()
		}
		if row.Only, err = v.accountsOf(grant.Key); err != nil {
			return err
		}
		page.Rows = append(page.Rows, row)
	}
	return v.render("clients", page)
}

func (s *site) disconnectClient(v *visit) error {
	ended, err := app.DisconnectClient.Do(v.r.Context(), v.call, v.r.PathValue("id"))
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
	clients, err := app.ListClients.Do(v.r.Context(), v.call, false)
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
	judge := app.JudgeClient[grants.Verdict(v.Field("verdict"))]
	if judge == nil {
		return fault.New(fault.Invalid, "%s is not a verdict. Use verify, block or revoke.", fault.Quote(v.Field("verdict")))
	}
	judged, err := judge.Do(v.r.Context(), v.call, v.Field("client"))
	if err != nil {
		return err
	}
	return v.done(trustPath, judged.Summary())
}

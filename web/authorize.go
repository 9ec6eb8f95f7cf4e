package web

import (
	"net/http"
	"net/url"
	"slices"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/access"
	"postern/internal/service/grants"
	"postern/server/oauth"
)

func (s *site) routeAuthorize() {
	server := oauth.New(s.auth)
	read := func(next func(*visit, oauth.Request) error) handler {
		return func(v *visit) error {
			v.allowOffsiteForms()
			// The client wrote the query, so none of the person's choices may be read from it.
			v.r.Form = v.r.PostForm
			request, err := server.ReadRequest(v.r, v.origin)
			switch {
			case err == nil:
				return next(v, request)
			case request.TakesErrors():
				return v.answerClient(request.Refused(err))
			}
			return err
		}
	}
	s.page(oauth.AuthorizePath, people, read(s.showAuthorize))
	s.form(oauth.AuthorizePath, people, read(s.authorize), read(s.showAuthorize))
}

func (v *visit) answerClient(address string) error {
	http.Redirect(v.w, v.r, address, http.StatusSeeOther)
	return nil
}

type authorizePage struct {
	oauth.Request
	// Destination is the host that will be given the code, and Publisher the one that describes the client.
	Destination, Publisher string
	Local, HasPlan         bool
	Action                 string
	Others                 []db.Workspace
	Accounts               []accountView
	// AccountsLost means that the person chose accounts, and then another workspace.
	AccountsLost bool
}

func (s *site) showAuthorize(v *visit, request oauth.Request) (err error) {
	if asked := v.Field("switch", v.Field("workspace")); asked != "" {
		err = v.enter(asked)
	} else if at := slices.IndexFunc(v.Workspaces, hasAgents); at >= 0 && !hasAgents(v.Workspace) {
		err = v.enter(v.Workspaces[at].ID)
	}
	if err != nil {
		return err
	}
	page := authorizePage{
		Request: request, Destination: request.Redirect.Host, Local: grants.IsLoopback(request.Redirect),
		HasPlan: hasAgents(v.Workspace), Action: v.r.URL.RequestURI(),
		AccountsLost: v.Field("switch") != "" && (v.Field("account") != "" || v.Field("accounts_lost") != ""),
	}
	if document, err := url.Parse(request.Client.ID); err == nil {
		page.Publisher = document.Host
	}
	for _, workspace := range v.Workspaces {
		if workspace.ID != v.Workspace.ID {
			page.Others = append(page.Others, workspace)
		}
	}
	if page.Accounts, err = v.accounts(); err != nil {
		return err
	}
	return v.renderAlone("authorize", page)
}

func hasAgents(workspace db.Workspace) bool { return access.PlanOf(workspace).Agents }

func (s *site) authorize(v *visit, request oauth.Request) error {
	if v.Field("switch") != "" {
		return s.showAuthorize(v, request)
	}
	if v.Field("decision") != "allow" {
		return v.answerClient(request.Refused(oauth.ErrDeclined))
	}
	if err := v.enter(v.Field("workspace")); err != nil {
		return err
	}
	code, err := app.AllowClient.Do(v.r.Context(), v.call, app.GrantRequest{Request: request.Request, AgentLimits: v.agentLimits()})
	if err != nil {
		return err
	}
	return v.answerClient(request.Approved(code))
}

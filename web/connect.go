package web

import (
	"net/http"
	"slices"
	"strings"

	"postern/internal/lib/fault"
	"postern/internal/service/accounts"
	"postern/internal/service/connect"
	"postern/platforms"
)

func (s *site) routeConnect() {
	const path = inWorkspace + "/accounts/connect/{network}"
	s.page(path, people, s.showConnect)
	s.form(path+"/consent", people, s.startConsent, s.showConnect)
	s.form(path+"/login", people, s.logIn, s.showConnect)
	s.form(path+"/choose", people, s.chooseAccounts, s.showConnect)
}

type connectPage struct {
	*platforms.Network
	Path string
	// Again is the account that is being reconnected, if any.
	Again *accountView
	Asks  []ask
	// OwnServers is a network that registers Postern by itself, on the server that a person names.
	OwnServers bool
	// Callback is the address for the network's app. NoCallback says why there is none.
	Callback, NoCallback string
	Settings             []settingField
	Attempt              connect.Attempt
}

type ask struct {
	Name, Prompt, Value string
	Secret              bool
}

func (v *visit) network() (*platforms.Network, error) {
	if network := v.site.Networks.Find(v.r.PathValue("network")); network != nil {
		return network, nil
	}
	return nil, errNoPage
}

func (v *visit) connectPath() string {
	return v.Base() + "/accounts/connect/" + v.r.PathValue("network")
}

func (s *site) showConnect(v *visit) error {
	network, err := v.network()
	if err != nil {
		return err
	}
	flow, page := s.App.Connector, connectPage{Network: network, Path: v.connectPath()}
	if id := v.Field("attempt"); id != "" {
		if page.Attempt, err = flow.Open(v.Workspace.ID, id); err != nil {
			v.refuse(err)
		}
	}
	if err := v.fillAsks(&page); err != nil {
		return err
	}
	if network.OAuth != nil && !page.OwnServers {
		if page.Callback, err = flow.Callback(v.r.Context(), v.Workspace.ID, network); err != nil {
			page.NoCallback = err.Error()
		}
	}
	if v.User.Operator && network.OAuth != nil {
		fields, err := v.settingFields(false)
		if err != nil {
			return err
		}
		page.Settings = slices.DeleteFunc(fields, func(f settingField) bool {
			return !slices.ContainsFunc(network.Settings, func(own platforms.Setting) bool { return own.Name == f.Name })
		})
	}
	v.allowOffsiteForms()
	return v.render("connect", page)
}

func (v *visit) fillAsks(page *connectPage) error {
	var handle string
	if id := v.Field("account"); id != "" {
		account, err := accounts.Get(v.site.Store.Reader, v.Scope(), id)
		if err != nil || account.Network != page.Name {
			return errNoPage
		}
		page.Again, handle = new(v.site.viewAccount(account)), account.Handle
	}
	for _, asked := range page.Network.Asks {
		field := ask{Name: string(asked.Field), Prompt: asked.Prompt}
		switch asked.Field {
		case platforms.FieldServer:
			// An account stays on the server that it has.
			if page.OwnServers, field.Value = true, v.Field(field.Name); page.Again != nil {
				continue
			}
		case platforms.FieldHandle:
			field.Value = v.Field(field.Name, handle)
		default:
			field.Secret = true
		}
		page.Asks = append(page.Asks, field)
	}
	return nil
}

func (v *visit) connectRequest() connect.Request {
	return connect.Request{
		WorkspaceID: v.Workspace.ID, Network: v.r.PathValue("network"), AccountID: v.Field("account"), Via: v.Via,
		Server: v.Field(string(platforms.FieldServer)), Handle: v.Field(string(platforms.FieldHandle)),
	}
}

func (s *site) startConsent(v *visit) error {
	request := v.connectRequest()
	request.Return, request.Host = v.connectPath(), v.r.Host
	consent, err := s.App.Connector.Start(v.r.Context(), request)
	if err != nil {
		return err
	}
	http.Redirect(v.w, v.r, consent.URL, http.StatusSeeOther)
	return nil
}

func (s *site) logIn(v *visit) error {
	network, err := v.network()
	if err != nil {
		return err
	}
	given := func(field platforms.Field) string { return strings.TrimSpace(v.Field(string(field))) }
	for _, asked := range network.Asks {
		if given(asked.Field) == "" && (asked.Field != platforms.FieldServer || v.Field("account") == "") {
			return fault.New(fault.Invalid, "Fill in: %s.", asked.Prompt)
		}
	}
	credential := platforms.Credential{Password: given(platforms.FieldPassword), Token: given(platforms.FieldToken)}
	attempt, err := s.App.Connector.LogIn(v.r.Context(), v.connectRequest(), credential)
	switch {
	case err != nil:
		return err
	case len(attempt.Choices) == 1:
		return v.finishConnecting(attempt.ID, attempt.Choices[0].RemoteID)
	}
	return v.done(v.connectPath()+"?attempt="+attempt.ID, "")
}

func (s *site) chooseAccounts(v *visit) error {
	return v.finishConnecting(v.Field("attempt"), v.r.Form["choice"]...)
}

func (v *visit) finishConnecting(attemptID string, remoteIDs ...string) error {
	connected, err := v.site.App.Connector.Finish(v.Workspace.ID, attemptID, remoteIDs, nil)
	if err != nil {
		return err
	}
	names := make([]string, len(connected))
	for i, account := range connected {
		names[i] = v.site.viewAccount(account).Title
		v.record("connect_account", subject{account.ID, accounts.Describe(account)})
	}
	return v.done(v.Base()+"/accounts", "Connected "+strings.Join(names, ", ")+".")
}

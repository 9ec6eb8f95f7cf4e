package web

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/phrase"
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
	s.routeReconnect()
}

type connectPage struct {
	*platforms.Network
	Path string
	// Again is the account that is being reconnected, if any.
	Again *accountView
	Asks  []ask
	// OwnServers is a network that registers Postern by itself, on the server that a person names.
	OwnServers bool
	// Callback is the address for the network's app. There is none while it NeedsHTTPS.
	Callback   string
	NeedsHTTPS bool
	Settings   []settingField
	SignIn     connect.SignIn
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
	if id := v.Field("sign_in"); id != "" {
		if page.SignIn, err = flow.Open(v.Workspace.ID, id); err != nil {
			v.refuse(err)
		}
	}
	if err := v.fillAsks(&page); err != nil {
		return err
	}
	if network.OAuth != nil && !page.OwnServers {
		page.Callback, err = flow.Callback(v.r.Context(), network)
		page.NeedsHTTPS = err != nil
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
	var again *db.Account
	if id := v.Field("account"); id != "" {
		account, err := accounts.Get(v.call.Reader, v.Scope(), id)
		if err != nil || account.Network != page.Name {
			return errNoPage
		}
		again = &account
		page.Again = new(v.site.viewAccount(account))
	}
	page.Asks = v.asksOf(page.Network, again)
	page.OwnServers = slices.ContainsFunc(page.Network.Asks, func(asked platforms.Ask) bool { return asked.Field == platforms.FieldServer })
	return nil
}

// asksOf makes the fields of a network's form, for a new account or for one that is connected again.
func (v *visit) asksOf(network *platforms.Network, again *db.Account) (asks []ask) {
	for _, asked := range network.Asks {
		field := ask{Name: string(asked.Field), Prompt: asked.Prompt}
		switch {
		case asked.Field == platforms.FieldPassword || asked.Field == platforms.FieldToken:
			field.Secret = true
		case again == nil:
			field.Value = v.Field(field.Name)
		case asked.Field == platforms.FieldServer:
			// An account stays on the server that it has.
			continue
		default:
			field.Value = cmp.Or(v.Field(field.Name), again.Handle)
		}
		asks = append(asks, field)
	}
	return asks
}

// typedLogin adds what was typed into those fields to a request.
func (v *visit) typedLogin(request connect.Request) app.NetworkLogin {
	typed := func(field platforms.Field) string { return strings.TrimSpace(v.Field(string(field))) }
	request.Server = typed(platforms.FieldServer)
	request.Handle = typed(platforms.FieldHandle)
	credential := platforms.Credential{Password: typed(platforms.FieldPassword), Token: typed(platforms.FieldToken)}
	return app.NetworkLogin{Request: request, Credential: credential}
}

func (v *visit) connectRequest() connect.Request {
	return connect.Request{Network: v.r.PathValue("network"), AccountID: v.Field("account"), Return: v.connectPath(), Host: v.r.Host}
}

func (s *site) startConsent(v *visit) error {
	consent, err := app.StartSignIn.Do(v.r.Context(), v.call, v.typedLogin(v.connectRequest()).Request)
	if err != nil {
		return err
	}
	http.Redirect(v.w, v.r, consent.URL, http.StatusSeeOther)
	return nil
}

func (s *site) logIn(v *visit) error {
	signIn, err := app.LogInAtNetwork.Do(v.r.Context(), v.call, v.typedLogin(v.connectRequest()))
	switch {
	case err != nil:
		return err
	case len(signIn.Choices) == 1:
		return v.finishConnecting(signIn.ChooseAll())
	}
	return v.done(v.connectPath()+"?sign_in="+signIn.ID, "")
}

func (s *site) chooseAccounts(v *visit) error {
	return v.finishConnecting(connect.Choice{SignInID: v.Field("sign_in"), RemoteIDs: v.r.Form["choice"]})
}

func (v *visit) finishConnecting(choice connect.Choice) error {
	connected, err := app.ConnectAccounts.Do(v.r.Context(), v.call, choice)
	if err != nil {
		return err
	}
	var names []string
	for _, account := range connected.Accounts {
		names = append(names, v.site.viewAccount(account).Title)
	}
	message := phrase.List{phrase.Format("Connected %s.", strings.Join(names, ", ")), connected.Warning}
	return v.done(v.Base()+"/accounts", message.For(v.call.Audience))
}

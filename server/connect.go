package server

import (
	"cmp"
	_ "embed" // the page
	"html/template"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/lib/ratelimit"
	"postern/internal/lib/secret"
	"postern/internal/service/accounts"
	"postern/internal/service/connect"
	"postern/platforms"
	"postern/server/httpapi"
)

const (
	callbackRoute = "GET " + connect.CallbackPath + "{network}"
	// A link can make Postern try passwords and register apps, so it does that only this often a minute.
	triesPerMinute = 5
	maxFormBytes   = 32 << 10
)

// connector answers the browser of a person who connects an account.
type connector struct {
	*connect.Flow
	door  *httpapi.Auth
	tries ratelimit.Limiter
}

func (s *Server) routeConnect() {
	c := &connector{Flow: s.app.Connector, door: s.door}
	s.routes.HandleFunc(callbackRoute, c.callback)
	s.routes.HandleFunc("GET "+connect.LinkPath+"{token}", c.reconnect)
	s.routes.HandleFunc("POST "+connect.LinkPath+"{token}", c.reconnect)
	for _, network := range s.app.Networks {
		if network.Webhook != nil {
			s.routes.HandleFunc("POST /api/webhooks/"+network.Name+"/publish", func(w http.ResponseWriter, r *http.Request) { s.takeNotice(w, r, network) })
		}
	}
}

// Callback answers only the networks' redirects, for a command that connects while no serve runs.
func Callback(c *app.App) http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc(callbackRoute, (&connector{Flow: c.Connector, door: &httpapi.Auth{App: c}}).callback)
	return routes
}

func (s *Server) takeNotice(w http.ResponseWriter, r *http.Request, network *platforms.Network) {
	body, err := httpapi.ReadBody(r)
	if err == nil {
		// The secret may have been set a moment ago.
		_, err = s.app.Settings.Load(s.app.Store.Reader)
	}
	if err != nil {
		s.fail(w, r, err)
		return
	}
	notice, err := network.Webhook(s.app.Accounts.Env, r.Header, body)
	if err != nil {
		s.fail(w, r, fault.New(fault.Invalid, "%v", err))
		return
	}
	if err := s.app.Posts.TakeNotice(network.Name, notice); err != nil {
		s.fail(w, r, err)
		return
	}
	httpapi.JSON(w, http.StatusOK, struct {
		Received bool `json:"received"`
	}{true})
}

func (c *connector) callback(w http.ResponseWriter, r *http.Request) {
	attempt, err := c.Land(r.Context(), r.PathValue("network"), r.URL.Query())
	switch {
	case attempt.Return != "":
		leave(w, r, attempt.Return)
	case err != nil:
		c.show(w, r, page{}, err)
	case attempt.AccountID != "":
		c.finish(w, r, attempt)
	default:
		c.show(w, r, page{Title: "Signed in to " + attempt.Network.Label, Text: "Close this page and go back to the terminal to finish."}, nil)
	}
}

func (c *connector) finish(w http.ResponseWriter, r *http.Request, attempt connect.Attempt) {
	connected, err := c.Finish(attempt.WorkspaceID, attempt.ID, []string{attempt.Choices[0].RemoteID}, nil)
	if err != nil {
		c.show(w, r, page{}, err)
		return
	}
	c.show(w, r, page{Title: "Connected", Text: accounts.Describe(connected[0]) + " is connected again, and its waiting posts can go out. You can close this page."}, nil)
}

func (c *connector) reconnect(w http.ResponseWriter, r *http.Request) {
	account, makerID, err := c.OpenLink(r.PathValue("token"))
	var network *platforms.Network
	if err == nil {
		network, err = c.Accounts.Network(account.Network)
	}
	if err != nil {
		c.show(w, r, page{}, err)
		return
	}
	if !connect.NeedsLogin(network) {
		c.show(w, r, page{Title: "Nothing to do", Text: accounts.Describe(account) + " has no sign-in, so it never needs to be connected again."}, nil)
		return
	}
	form := formFor(network, account)
	if r.Method != http.MethodPost && network.OAuth == nil {
		c.show(w, r, form, nil)
		return
	}
	if wait := c.tries.Take(account.ID, triesPerMinute); wait > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(wait/time.Second)+1))
		c.show(w, r, form, fault.New(fault.RateLimited, "That was too many tries. Wait a minute."))
		return
	}
	request := connect.Request{WorkspaceID: account.WorkspaceID, AccountID: account.ID, Via: "link", LinkMakerID: makerID}
	if r.Method == http.MethodPost {
		c.logIn(w, r, request, form)
		return
	}
	switch consent, err := c.Start(r.Context(), request); {
	case err == nil:
		leave(w, r, consent.URL)
	case fault.CodeOf(err) == fault.Unavailable:
		form.Text = err.Error() + "\n\nOr give a token here."
		c.show(w, r, form, nil)
	default:
		c.show(w, r, page{}, err)
	}
}

func (c *connector) logIn(w http.ResponseWriter, r *http.Request, request connect.Request, form page) {
	r.Body = http.MaxBytesReader(w, r.Body, maxFormBytes)
	given := map[platforms.Field]string{}
	for i, field := range form.Fields {
		value := strings.TrimSpace(r.PostFormValue(string(field.Field)))
		if given[field.Field] = value; !field.Secret {
			form.Fields[i].Value = cmp.Or(value, field.Value)
		} else if value == "" {
			c.show(w, r, form, fault.New(fault.Invalid, "Fill in: %s.", field.Prompt))
			return
		}
	}
	request.Handle = given[platforms.FieldHandle]
	attempt, err := c.LogIn(r.Context(), request, platforms.Credential{Password: given[platforms.FieldPassword], Token: given[platforms.FieldToken]})
	if err != nil {
		c.show(w, r, form, err)
		return
	}
	c.finish(w, r, attempt)
}

// formFor leaves the server out, or a link could send the account's posts elsewhere.
func formFor(network *platforms.Network, account db.Account) page {
	form := page{Title: "Connect " + accounts.Describe(account) + " again", Text: network.Steps}
	for _, ask := range network.Asks {
		switch ask.Field {
		case platforms.FieldServer:
		case platforms.FieldHandle:
			form.Fields = append(form.Fields, field{Ask: ask, Value: account.Handle})
		default:
			form.Fields = append(form.Fields, field{Ask: ask, Secret: true})
		}
	}
	return form
}

type page struct {
	Title, Text, Problem, Nonce string
	Fields                      []field
}

type field struct {
	platforms.Ask
	Value  string
	Secret bool
}

//go:embed connect.html
var pageText string

var pageTemplate = sync.OnceValue(func() *template.Template { return template.Must(template.New("").Parse(pageText)) })

// These addresses hold a code or a link's token.
func keepPrivate(w http.ResponseWriter) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Referrer-Policy", "no-referrer")
}

func leave(w http.ResponseWriter, r *http.Request, to string) {
	keepPrivate(w)
	http.Redirect(w, r, to, http.StatusSeeOther)
}

func (c *connector) show(w http.ResponseWriter, r *http.Request, p page, problem error) {
	status := http.StatusOK
	if problem != nil {
		id := c.door.Origin(w, r).RequestID
		status, p.Title, p.Problem = httpapi.Status(problem), cmp.Or(p.Title, "Not connected"), app.Explain(problem, phrase.Audience{Kind: phrase.Agent}, id)
		switch fault.CodeOf(problem) {
		case fault.Internal:
			c.door.App.Logger.Error("request failed", "request_id", id, "route", r.Pattern, "error", problem)
		case fault.Upstream:
			// Some proxies put a page of their own in place of a 502.
			status = http.StatusBadRequest
		default:
		}
	}
	keepPrivate(w)
	if len(p.Fields) > 0 {
		// Under no-referrer a browser posts a form with "Origin: null", which is refused. Other sites still learn nothing.
		w.Header().Set("Referrer-Policy", "same-origin")
	}
	p.Nonce = secret.RandomHex(16)
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'nonce-"+p.Nonce+"'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	_ = pageTemplate().Execute(w, p) // the client has gone
}

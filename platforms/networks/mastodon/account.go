package mastodon

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"

	"postern/platforms"
)

func api(s *platforms.Session, server string) platforms.API {
	return platforms.API{Session: s, Client: s.Guarded, Base: server, Classify: platforms.OnFailure(classify)}
}

// The reason may be translated, so only the status is relied on.
func classify(reply *platforms.Reply) *platforms.Error {
	var reason string
	reply.Decode(platforms.Member("error", &reason))
	switch {
	case reply.Status == http.StatusTooManyRequests:
		return reply.Error(platforms.Throttled, reason).After(reply.Wait("Retry-After", "X-RateLimit-Reset"))
	// A missing scope, or a login that is disabled or not yet approved. A 403 with no reason is a proxy's.
	case reply.Status == http.StatusForbidden && reason != "":
		return reply.Error(platforms.Reauth, reason)
	}
	return reply.ByStatus(reason)
}

// classifyConnecting explains a redirect: the domain in a handle need not be the server.
func classifyConnecting(reply *platforms.Reply) *platforms.Error {
	if to, err := url.Parse(reply.Header.Get("Location")); reply.Status/100 == 3 && err == nil && to.Host != "" {
		return reply.Error(platforms.Refused, "it redirects to "+to.Host+". If that is your server, give that address instead")
	}
	return classify(reply)
}

const scopes = "read:accounts read:statuses write:statuses write:media"

type facts struct {
	// UserID is unique only on its server.
	UserID string `json:"user_id"`
	// APIVersion is zero before Mastodon 4.3, and on most compatible servers.
	APIVersion int    `json:"api_version"`
	Limits     limits `json:"limits"`
}

// connecting returns the API of the server that a person named, and its host.
func connecting(s *platforms.Session) (platforms.API, string, error) {
	u, valid := platforms.ParseServer(s.Account.Server)
	if !valid {
		return platforms.API{}, "", platforms.Errorf(platforms.Refused,
			"Mastodon needs the server's address. Give it as a host name, such as mastodon.social, or as a URL with no user name.")
	}
	host := strings.ToLower(u.Host)
	if u.Scheme == "https" {
		host = strings.TrimSuffix(host, ":443")
	}
	server := api(s, u.Scheme+"://"+host)
	server.Classify = platforms.OnFailure(classifyConnecting)
	return server, host, nil
}

func oauth(_ context.Context, s *platforms.Session) (platforms.OAuth, error) {
	server, _, err := connecting(s)
	if err != nil {
		return platforms.OAuth{}, err
	}
	return platforms.OAuth{
		AuthURL: server.Base + "/oauth/authorize", TokenURL: server.Base + "/oauth/token",
		Scope: scopes, PKCE: platforms.S256, Loopback: "127.0.0.1", Client: s.Guarded,
		Register: func(ctx context.Context, redirect string) (string, string, error) {
			var app struct {
				ID     string `json:"client_id"`
				Secret string `json:"client_secret"`
			}
			form := platforms.Values("client_name", "Postern", "redirect_uris", redirect, "scopes", scopes)
			_, err := server.Do(ctx, platforms.Request{Path: "/api/v1/apps", Body: platforms.Form(form), Anonymous: true}, &app)
			if err == nil && app.ID == "" {
				err = notMastodon(server)
			}
			return app.ID, app.Secret, err
		},
	}, nil
}

func notMastodon(server platforms.API) error {
	return platforms.Errorf(platforms.Refused, "%s does not answer as a Mastodon server. Give the address at which you sign in.",
		server.Base)
}

func identify(ctx context.Context, s *platforms.Session) ([]platforms.Identity, error) {
	server, host, err := connecting(s)
	if err != nil {
		return nil, err
	}
	var user struct {
		ID          platforms.ID `json:"id"`
		Username    string       `json:"username"`
		DisplayName string       `json:"display_name"`
		Avatar      string       `json:"avatar"`
		Followers   *int64       `json:"followers_count"`
	}
	reply, err := server.Do(ctx, platforms.Request{Path: profilePath}, &user)
	switch {
	case reply.Has(http.StatusUnprocessableEntity):
		return nil, platforms.Errorf(platforms.Reauth,
			"That Mastodon token is an application's, not a user's. Give the one shown as \"Your access token\".")
	case reply.Has(http.StatusNotFound) || reply.Has(http.StatusOK) && user.ID == "":
		return nil, notMastodon(server)
	case err != nil:
		return nil, err
	}

	var instance struct {
		Domain      string `json:"domain"`
		Limits      limits `json:"configuration"`
		APIVersions struct {
			Mastodon int `json:"mastodon"`
		} `json:"api_versions"`
	}
	if reply, err = server.Do(ctx, platforms.Request{Path: "/api/v2/instance"}, &instance); reply.Has(http.StatusNotFound) {
		err = server.Get(ctx, "/api/v1/instance", nil, &instance)
	}
	if err != nil {
		return nil, err
	}
	return s.Identities(platforms.Account{
		RemoteID: host + "/" + string(user.ID),
		Handle:   user.Username + "@" + cmp.Or(instance.Domain, host),
		Name:     cmp.Or(user.DisplayName, user.Username), Avatar: user.Avatar, Followers: user.Followers,
		Server: server.Base,
		Facts:  platforms.MustJSON(facts{UserID: string(user.ID), APIVersion: instance.APIVersions.Mastodon, Limits: instance.Limits}),
	}), nil
}

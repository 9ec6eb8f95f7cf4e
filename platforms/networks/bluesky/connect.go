package bluesky

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"postern/platforms"
)

// facts is what an account keeps besides its server.
type facts struct {
	// VideoHost is the account's server among those that Bluesky runs; "" if it is elsewhere.
	VideoHost string `json:"video_host,omitempty"`
}

type login struct {
	DID        string   `json:"did"`
	Handle     string   `json:"handle"`
	Document   document `json:"didDoc"`
	AccessJWT  string   `json:"accessJwt"`
	RefreshJWT string   `json:"refreshJwt"`
}

func identify(ctx context.Context, s *platforms.Session) ([]platforms.Identity, error) {
	who := strings.ToLower(strings.TrimPrefix(strings.TrimSpace(s.Account.Handle), "@"))
	var err error
	if s.Account.Server == "" {
		s.Account.Server, err = findServer(ctx, s, cmp.Or(claimsOf(s.Credential.Token).Subject, who))
	}
	if err == nil {
		s.Account.Server, err = serverAddress(s.Account.Server)
	}
	if err != nil {
		return nil, err
	}

	var current login
	if s.Credential.Token != "" {
		err = pds(s).Get(ctx, "com.atproto.server.getSession", nil, &current)
	} else if current, err = logIn(ctx, s, who); err == nil {
		s.Credential = s.Credential.Merge(current.credential())
	}
	if err := s.Expect(err, "account id", current.DID != ""); err != nil {
		return nil, err
	}
	if s.Credential.Expires.IsZero() {
		s.Credential.Expires = claimsOf(s.Credential.Token).expiry()
	}

	var profile struct {
		Name      string `json:"displayName"`
		Avatar    string `json:"avatar"`
		Followers *int64 `json:"followersCount"`
	}
	// A server with no AppView has no profiles, and can still be posted to.
	_ = pds(s).Get(ctx, "app.bsky.actor.getProfile", platforms.Values("actor", current.DID), &profile)
	account := platforms.Account{
		RemoteID: current.DID, Handle: current.Handle, Server: s.Account.Server,
		Name: cmp.Or(profile.Name, current.Handle), Avatar: profile.Avatar, Followers: profile.Followers,
		Facts: platforms.MustJSON(facts{videoHost(s.Account.Server, current.Document)}),
	}
	return s.Identities(account), nil
}

func videoHost(server string, doc document) string {
	host := hostOf(server)
	if host == entryway {
		host = hostOf(doc.server())
	}
	if !strings.HasSuffix(host, hostedSuffix) {
		return ""
	}
	return host
}

func logIn(ctx context.Context, s *platforms.Session, who string) (login, error) {
	if who == "" || s.Credential.Password == "" {
		return login{}, noLogin()
	}
	password := map[string]string{"identifier": who, "password": s.Credential.Password}
	made, err := requestTokens(ctx, s, platforms.Request{Path: "com.atproto.server.createSession", Body: platforms.JSON(password)})
	if platforms.Is(err, platforms.Reauth) {
		return made, platforms.Errorf(platforms.Reauth, "%v %s", err, s.Network.Steps)
	}
	return made, err
}

func noLogin() error {
	return platforms.Errorf(platforms.Reauth, "Bluesky needs a handle and an app password. Connect the account with both.")
}

func checkRefresh(s *platforms.Session) error {
	if s.Credential.RefreshToken == "" && s.Credential.Password == "" {
		return noLogin()
	}
	return nil
}

// refresh logs in only when the refresh token has ended, since logins are strictly limited.
func refresh(ctx context.Context, s *platforms.Session) (platforms.Credential, error) {
	if token := s.Credential.RefreshToken; token != "" {
		renewed, err := requestTokens(ctx, s, platforms.Request{
			Method: http.MethodPost, Path: "com.atproto.server.refreshSession", Header: http.Header{"Authorization": {"Bearer " + token}},
		})
		if !platforms.Is(err, platforms.Reauth) {
			return renewed.credential(), err
		}
	}
	// The handle may have changed, or passed to someone else.
	made, err := logIn(ctx, s, cmp.Or(s.Account.RemoteID, claimsOf(s.Credential.Token).Subject))
	return made.credential(), err
}

func requestTokens(ctx context.Context, s *platforms.Session, request platforms.Request) (login, error) {
	var made login
	request.Anonymous = true
	_, err := pds(s).Do(ctx, request, &made)
	return made, s.Expect(err, "token", made.AccessJWT != "")
}

func (s login) credential() platforms.Credential {
	return platforms.Credential{
		Token: s.AccessJWT, Expires: claimsOf(s.AccessJWT).expiry(),
		RefreshToken: s.RefreshJWT, RefreshExpires: claimsOf(s.RefreshJWT).expiry(),
	}
}

type claims struct {
	Subject string `json:"sub"`
	Expires int64  `json:"exp"`
}

// claimsOf reads hints from a token. One that is no JWT gives none.
func claimsOf(token string) (c claims) {
	if parts := strings.Split(token, "."); len(parts) == 3 {
		payload, _ := base64.RawURLEncoding.DecodeString(parts[1])
		_ = json.Unmarshal(payload, &c)
	}
	return c
}

func (c claims) expiry() time.Time {
	if c.Expires == 0 {
		return time.Time{}
	}
	return time.Unix(c.Expires, 0)
}

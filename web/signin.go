package web

import (
	"cmp"

	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/audit"
	"postern/internal/service/users"
)

func (s *site) routeSignIn() {
	s.page("/signin", anyone, s.showSignIn)
	s.form("/signin", anyone, s.signIn, s.showSignIn)
	s.page(users.LinkPath+"{token}", anyone, s.showJoin)
	s.form(users.LinkPath+"{token}", anyone, s.join, s.showJoin)
}

func (s *site) showSignIn(v *visit) error {
	operator, err := users.Find(s.Store.Reader, users.Operator)
	if err != nil {
		return err
	}
	return v.renderAlone("signin", struct{ Unclaimed bool }{operator.Password == ""})
}

func (v *visit) browser() users.Browser {
	return users.Browser{Address: v.origin.IPHash, UserAgent: v.origin.UserAgent}
}

func (s *site) signIn(v *visit) error {
	token, err := s.logins.SignIn(v.r.Context(), v.browser(), cmp.Or(v.Field("name"), users.Operator), v.Field("password"))
	// The name is left out, since a password is often typed there. A throttled attempt could fill the log.
	if fault.CodeOf(err) == fault.Denied {
		s.door.App.NewCall(access.Caller{}, v.origin, phrase.Agent).Refuse("sign_in", nil, err)
	}
	if err != nil {
		return err
	}
	return v.beginLogin("sign_in", token, v.Field("next"), "")
}

func (s *site) showJoin(v *visit) error {
	user, err := users.ByLink(s.Store.Reader, v.r.PathValue("token"))
	if err != nil {
		return err
	}
	return v.renderAlone("join", struct {
		Name     string
		Shortest int
	}{user.Name, users.ShortestPassword})
}

func (s *site) join(v *visit) error {
	token, err := s.logins.Join(v.r.Context(), v.browser(), v.r.PathValue("token"), v.Field("password"))
	if err != nil {
		return err
	}
	return v.beginLogin("set_password", token, "/", "")
}

// beginLogin gives the browser its token, and audits how it came by it.
func (v *visit) beginLogin(how, token, next, message string) (err error) {
	if v.User, v.login, err = v.site.logins.ByToken(token); err != nil {
		return err
	}
	v.origin.ClientName = v.User.Name
	if err := v.site.Audit.Record(audit.NewEntry(access.Caller{Level: access.Person}, v.origin, how, nil), audit.OK); err != nil {
		return err
	}
	v.setCookie(loginCookie, token, users.LoginLifetime)
	return v.done(next, message)
}

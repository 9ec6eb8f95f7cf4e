package web

import (
	"cmp"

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

func (s *site) signIn(v *visit) error {
	token, err := s.Logins.SignIn(v.r.Context(), v.origin, cmp.Or(v.Field("name"), users.Operator), v.Field("password"))
	if err != nil {
		return err
	}
	return v.beginLogin(token, v.Field("next"), "")
}

func (s *site) showJoin(v *visit) error {
	user, err := users.ByLink(s.Store.Reader, v.r.PathValue("token"))
	if err != nil {
		return err
	}
	return v.renderAlone("join", struct {
		Name     string
		Shortest int
	}{user.Name, users.MinPassword})
}

func (s *site) join(v *visit) error {
	token, err := s.Logins.Join(v.r.Context(), v.origin, v.r.PathValue("token"), v.Field("password"))
	if err != nil {
		return err
	}
	return v.beginLogin(token, "/", "")
}

// beginLogin gives the browser its token.
func (v *visit) beginLogin(token, next, message string) error {
	v.setCookie(loginCookie, token, users.LoginLifetime)
	return v.done(next, message)
}

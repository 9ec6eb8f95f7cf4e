package web

import (
	"strings"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/users"
)

func (s *site) routeProfile() {
	s.page("/profile", people, s.showProfile)
	s.form("/profile/password", people, s.changePassword, s.showProfile)
	s.form("/profile/logins/{id}/end", people, s.endLogin, s.showProfile)
	s.form("/signout", people, s.signOut, s.showProfile)
}

type loginRow struct {
	db.Login
	Browser string
	Current bool
}

func (s *site) showProfile(v *visit) error {
	logins, err := s.Logins.Of(v.User)
	if err != nil {
		return err
	}
	page := struct {
		Logins   []loginRow
		Shortest int
	}{Shortest: users.MinPassword}
	for _, login := range logins {
		page.Logins = append(page.Logins, loginRow{login, browserName(login.UserAgent), login.ID == v.login.ID})
	}
	return v.render("profile", page)
}

// browserName tries the most particular word first, since each browser claims to be the others too.
func browserName(userAgent string) string {
	first := func(otherwise string, words ...[2]string) string {
		for _, word := range words {
			if strings.Contains(userAgent, word[0]) {
				return word[1]
			}
		}
		return otherwise
	}
	return first("A browser", [][2]string{{"Edg", "Edge"}, {"Firefox", "Firefox"}, {"Chrom", "Chrome"}, {"Safari", "Safari"}}...) +
		first("", [][2]string{{"Android", " on Android"}, {"iPhone", " on iPhone"},
			{"Windows", " on Windows"}, {"Mac", " on macOS"}, {"Linux", " on Linux"}}...)
}

func (s *site) changePassword(v *visit) error {
	token, err := app.ChangePassword.Do(v.r.Context(), v.call, app.PasswordChange{Current: v.Field("current"), New: v.Field("password")})
	if err != nil {
		return err
	}
	return v.beginLogin(token, "/profile", "Your password is changed, and your other browsers are signed out.")
}

func (s *site) endLogin(v *visit) error {
	if _, err := app.EndLogin.Do(v.r.Context(), v.call, v.r.PathValue("id")); err != nil {
		return err
	}
	return v.done("/profile", "That browser is signed out.")
}

func (s *site) signOut(v *visit) error {
	if _, err := app.EndLogin.Do(v.r.Context(), v.call, v.login.ID); err != nil {
		return err
	}
	v.setCookie(loginCookie, "", 0)
	return v.done("/signin", "")
}

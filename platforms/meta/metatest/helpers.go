package metatest

import (
	"net/http"
	"strings"
	"testing"

	"postern/internal/test/platformtest"
	"postern/platforms"
)

// App is the settings that name the fakes' app as the network's.
func App(network string) map[string]string {
	return map[string]string{network + "_client_id": AppID, network + "_client_secret": AppSecret}
}

// Login is what a person gives in place of signing in.
func Login(token string) platforms.Identity {
	return platforms.Identity{Credential: platforms.Credential{Token: token}}
}

// Commented returns the post with a first comment.
func Commented(post platforms.Post, comment string) platforms.Post {
	post.FirstComment = comment
	return post
}

// Once has answer take the first POST whose path ends in suffix.
func Once(rig *platformtest.Rig, suffix string, answer func(http.ResponseWriter, *http.Request) error) {
	rig.Intercept = func(w http.ResponseWriter, r *http.Request) error {
		if r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, suffix) {
			rig.Intercept = nil
			return answer(w, r)
		}
		rig.Fake.ServeHTTP(w, r)
		return nil
	}
}

// Answer is Write, for Once.
func (f Fault) Answer(w http.ResponseWriter, _ *http.Request) error {
	f.Write(w)
	return nil
}

// Posts returns the POST requests whose path ends in suffix.
func Posts(rig *platformtest.Rig, suffix string) []platformtest.Request {
	var found []platformtest.Request
	for _, r := range rig.Requests {
		if r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, suffix) {
			found = append(found, r)
		}
	}
	return found
}

// Want publishes post, and checks its status and that its message holds each of says.
func Want(t testing.TB, rig *platformtest.Rig, post platforms.Post, status platforms.Status, says ...string) {
	t.Helper()
	outcome := rig.Publish(post)
	if outcome.Status != status {
		t.Fatalf("outcome %+v, want status %d", outcome, status)
	}
	for _, part := range says {
		if !strings.Contains(outcome.Text(), part) {
			t.Errorf("the message %q lacks %q", outcome.Text(), part)
		}
	}
}

// Acceptance is a post, and what its problems must hold; "" if it must have none.
type Acceptance struct {
	Post    platforms.Post
	Problem string
}

// CheckAcceptance runs each case against the network's rules.
func CheckAcceptance(t *testing.T, network *platforms.Network, cases map[string]Acceptance) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			got := network.Problems(platforms.Account{}, c.Post).For(platformtest.Agent)
			if (got == "") != (c.Problem == "") || !strings.Contains(got, c.Problem) {
				t.Errorf("problems %q, want %q", got, c.Problem)
			}
		})
	}
}

// Exchange runs the network's login to its end, and returns the consent page's address too.
func Exchange(t testing.TB, s *platforms.Actor, code string) (consent string, credential platforms.Credential, err error) {
	t.Helper()
	login, err := s.Network.OAuth(t.Context(), s)
	if err != nil {
		return "", credential, err
	}
	redirect := "https://postern.example/api/oauth/callback/" + s.Network.Name
	credential, err = login.Exchange(t.Context(), s, code, redirect, "verifier")
	return login.ConsentURL(redirect, "state", "verifier"), credential, err
}

// Figures reads posts' analytics, as JSON by id.
func Figures(t testing.TB, s *platforms.Actor, ids ...string) map[string]string {
	t.Helper()
	all, err := s.Network.Analytics.Read(t.Context(), s, ids)
	if err != nil {
		t.Fatal(err)
	}
	figures := map[string]string{}
	for id, metrics := range all {
		figures[id] = string(platforms.MustJSON(metrics))
	}
	return figures
}

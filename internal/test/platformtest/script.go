package platformtest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"

	"postern/platforms"
)

// Run is a subtest with a connected account, on the fake clock.
func Run(t *testing.T, name string, fixture Fixture, test func(*testing.T, *Rig)) {
	t.Helper()
	suite{fixture: fixture}.run(t, name, test)
}

// WithFake runs test on the fake clock, with an account connected to the fixture's fake.
func WithFake[F Fake](t *testing.T, fixture Fixture, test func(*testing.T, *Rig, F)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		rig := New(t, fixture)
		test(t, rig, rig.Fake.(F))
	})
}

// OnPublish answers the nth publishing request from now, counting from 1, and then stops intercepting.
func (rig *Rig) OnPublish(nth int, answer func(http.ResponseWriter, *http.Request) error) {
	rig.Intercept = func(w http.ResponseWriter, r *http.Request) error {
		if rig.Fake.Publishes(r) {
			if nth--; nth == 0 {
				rig.Intercept = nil
				return answer(w, r)
			}
		}
		rig.Fake.ServeHTTP(w, r)
		return nil
	}
}

// LoseReply is an answer in which the fake acts, and the connection breaks.
func (rig *Rig) LoseReply(_ http.ResponseWriter, r *http.Request) error {
	rig.Fake.ServeHTTP(httptest.NewRecorder(), r)
	return ErrLostReply
}

// Reply answers, in the fake's place, the next request whose path has this ending.
func (rig *Rig) Reply(pathEnd string, status int, body string) {
	rig.Intercept = func(w http.ResponseWriter, r *http.Request) error {
		if !strings.HasSuffix(r.URL.Path, pathEnd) {
			rig.Fake.ServeHTTP(w, r)
			return nil
		}
		rig.Intercept = nil
		w.WriteHeader(status)
		_, err := io.WriteString(w, body)
		return err
	}
}

// Bodies lists what was sent to the paths that have this ending.
func (rig *Rig) Bodies(pathEnd string) []string {
	var bodies []string
	for _, r := range rig.Requests {
		if strings.HasSuffix(r.URL.Path, pathEnd) {
			bodies = append(bodies, string(r.Content))
		}
	}
	return bodies
}

// Try takes a new post as far as its first wait. Resume goes on from there.
func (rig *Rig) Try(post platforms.Post) platforms.Outcome {
	rig.t.Helper()
	rig.posts++
	rig.Progress = new(platforms.Progress)
	return rig.advance(post)
}

// Authorize runs the OAuth flow as if the person had consented and IssuedCode had come back.
func (rig *Rig) Authorize(redirect string) (consentURL string, credential platforms.Credential, err error) {
	const verifier = "a-verifier-of-the-least-length-that-is-allowed"
	flow, err := rig.Actor.Network.OAuth(rig.t.Context(), rig.Actor)
	if err != nil {
		return "", credential, err
	}
	credential, err = flow.Exchange(rig.t.Context(), rig.Actor, IssuedCode, redirect, verifier)
	return flow.ConsentURL(redirect, "state", verifier), credential, err
}

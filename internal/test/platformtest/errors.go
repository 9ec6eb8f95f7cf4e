package platformtest

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"postern/platforms"
)

// Sorted is a network's reply, and the error that it must become.
type Sorted struct {
	Status int
	Body   string
	Kind   platforms.Kind
	Wait   time.Duration
}

// CheckErrors has say meet each reply, and then a broken connection. No error may show the secret.
func CheckErrors(t *testing.T, fixture Fixture, secret string, say func(context.Context, *platforms.Actor, string) error, replies map[string]Sorted) {
	t.Helper()
	check := func(t *testing.T, rig *Rig, want Sorted) {
		got, _ := errors.AsType[*platforms.Error](say(t.Context(), rig.Actor, "Hello"))
		if got == nil || got.Kind != want.Kind || got.RetryAfter != want.Wait || strings.Contains(got.Message, secret) {
			t.Errorf("got %#v, want kind %d after %s, and no secret", got, want.Kind, want.Wait)
		}
	}
	for name, want := range replies {
		Run(t, name, fixture, func(t *testing.T, rig *Rig) {
			rig.Reply("", want.Status, want.Body)
			check(t, rig, want)
		})
	}
	Run(t, "a broken connection", fixture, func(t *testing.T, rig *Rig) {
		rig.Intercept = func(_ http.ResponseWriter, r *http.Request) error { return errors.New("lost " + r.URL.Path) }
		check(t, rig, Sorted{Kind: platforms.Unknown})
	})
}

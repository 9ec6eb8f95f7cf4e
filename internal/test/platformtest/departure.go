package platformtest

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"testing"
	"time"

	"postern/platforms"
)

// departures holds that the record of a publishing request is the last thing before it.
func (s suite) departures(t *testing.T) {
	s.run(t, "nothing comes between the record and the request", func(t *testing.T, rig *Rig) {
		s.watchDepartures(t, rig, func() {})
	})
	if login := s.fixture.Login.Credential; login.RefreshToken != "" || login.Password != "" {
		s.run(t, "nor does a token's renewal", func(t *testing.T, rig *Rig) {
			renew, expired := rig.Actor.Renew, false
			rig.Actor.Renew = func(ctx context.Context) error {
				if part := rig.savedPart(); part != nil && !part.Sent.IsZero() && part.Receipt == nil {
					t.Error("the token is renewed while the record says that a request has left")
				}
				return renew(ctx)
			}
			s.watchDepartures(t, rig, func() {
				if !expired {
					expired = true
					rig.Fake.ExpireToken()
				}
			})
		})
	}
	s.run(t, "a pause at the last moment", s.pause)
}

// watchDepartures takes the post's files away from each record until the next
// request, so that a network which has yet to read or fit one cannot send it.
func (s suite) watchDepartures(t *testing.T, rig *Rig, atRecord func()) {
	var recorded time.Time
	putBack := func() {}
	defer func() { putBack() }()
	rig.permit = func() error {
		recorded = time.Now()
		putBack = hideFiles(t, s.Post)
		atRecord()
		return nil
	}
	rig.Intercept = func(w http.ResponseWriter, r *http.Request) error {
		switch publishes := rig.Fake.Publishes(r); {
		case publishes && recorded.IsZero():
			t.Errorf("%s left with no record of its own", r.URL.Path)
		case !publishes && !recorded.IsZero():
			t.Errorf("%s came between the record and the publishing request", r.URL.Path)
		case publishes && !recorded.Equal(time.Now()): // synctest's clock moves only in a wait
			t.Errorf("a wait came between the record and %s", r.URL.Path)
		}
		putBack()
		recorded, putBack = time.Time{}, func() {}
		rig.Fake.ServeHTTP(w, r)
		return nil
	}
	s.wantSent(t, rig, rig.Publish(s.Post))
}

func hideFiles(t *testing.T, post platforms.Post) (putBack func()) {
	const hidden = ".hidden"
	files := map[string]bool{}
	for _, part := range post.Parts {
		for _, media := range part.Media {
			files[media.File] = true
		}
	}
	rename := func(from, to string) {
		for file := range files {
			if err := os.Rename(file+from, file+to); err != nil {
				t.Error(err)
			}
		}
	}
	rename("", hidden)
	return func() { rename(hidden, "") }
}

// A request that is not permitted does not leave, and leaves no doubt behind.
func (s suite) pause(t *testing.T, rig *Rig) {
	asked := 0
	rig.permit = func() error {
		if asked++; asked == 1 {
			return errors.New("paused")
		}
		if part := rig.savedPart(); asked == 2 && (len(rig.Fake.Published()) > 0 || part != nil && !part.Sent.IsZero()) {
			t.Errorf("the pause left %+v, with %q published", part, rig.Fake.Published())
		}
		return nil
	}
	s.wantSent(t, rig, rig.Publish(s.Post))
	if want := len(s.texts()) + 1; asked != want {
		t.Errorf("asked %d times, want %d", asked, want)
	}
}

// savedPart is the unfinished part as a restart would find it, or nil.
func (rig *Rig) savedPart() *platforms.PartProgress {
	var progress platforms.Progress
	if err := json.Unmarshal(rig.saved, &progress); err != nil {
		rig.t.Fatal(err)
	}
	return progress.Unfinished()
}

package mastodon_test

import (
	"net/http"
	"testing"
	"time"

	"postern/internal/test/platformtest"
	"postern/platforms"
)

// unanswered records a send whose reply is lost, and returns a way to look again at once, as a restart does.
func unanswered(t *testing.T, rig *platformtest.Rig) (lookAgain func() platforms.Outcome) {
	post := platformtest.Text("Oat bread today")
	rig.OnPublish(1, func(http.ResponseWriter, *http.Request) error { return platformtest.ErrLostReply })
	rig.Try(post)
	run := platforms.Run{Actor: rig.Actor, ID: "post", Post: post, Progress: rig.Progress}
	return func() platforms.Outcome {
		outcome, err := run.Advance(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return outcome
	}
}

func TestAMissProvesNothingWhenTheClockIsWrong(t *testing.T) {
	for ahead, want := range map[time.Duration]platforms.Kind{4 * time.Minute: platforms.Absent, 6 * time.Minute: platforms.Unseen} {
		platformtest.Run(t, "ahead of the server's", fixture, func(t *testing.T, rig *platformtest.Rig) {
			lookAgain := unanswered(t, rig)
			rig.Intercept = func(w http.ResponseWriter, r *http.Request) error {
				w.Header().Set("Date", time.Now().Add(-ahead).UTC().Format(http.TimeFormat))
				rig.Fake.ServeHTTP(w, r)
				return nil
			}
			time.Sleep(platforms.MaxFlight)
			if got := lookAgain(); got.Kind != want {
				t.Errorf("%v ahead: got %+v", ahead, got)
			}
		})
	}
	platformtest.Run(t, "set back", fixture, func(t *testing.T, rig *platformtest.Rig) {
		lookAgain := unanswered(t, rig)
		rig.Progress.Parts[0].Sent = time.Now().Add(time.Hour)
		if got := lookAgain(); got.Kind != platforms.Unseen {
			t.Errorf("got %+v", got)
		}
	})
}

func TestRestartsDoNotLengthenTheWaitToResend(t *testing.T) {
	platformtest.Run(t, "after ten", fixture, func(t *testing.T, rig *platformtest.Rig) {
		lookAgain := unanswered(t, rig)
		for range 10 {
			lookAgain()
		}
		time.Sleep(platforms.MaxFlight)
		if got := lookAgain(); got.Kind != platforms.Absent || got.Wait != time.Second {
			t.Errorf("got %+v", got)
		}
	})
}

func TestAPostSentOnAFastClockIsFoundOnceTheClockIsRight(t *testing.T) {
	const fast = 2 * time.Hour
	platformtest.Run(t, "after the key has lapsed", fixture, func(t *testing.T, rig *platformtest.Rig) {
		// The send is recorded by the fast clock.
		rig.Crash = func() bool {
			if part := rig.Progress.Parts[0]; !part.Sent.IsZero() {
				part.Sent, rig.Crash = part.Sent.Add(fast), nil
			}
			return false
		}
		rig.OnPublish(1, func(w http.ResponseWriter, r *http.Request) error {
			defer time.Sleep(fast + time.Minute)
			return rig.LoseReply(w, r)
		})
		if got := rig.Publish(platformtest.Text("Oat bread today")); got.Status != platforms.Posted || len(rig.Fake.Published()) != 1 {
			t.Errorf("got %+v with %q", got, rig.Fake.Published())
		}
	})
}

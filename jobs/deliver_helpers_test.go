package jobs_test

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"postern/db"
	"postern/internal/service/alerts"
	"postern/internal/test/apptest"
)

// heard is one request at a receiver.
type heard struct {
	at         time.Time
	host, body string
	header     http.Header
	status     int
}

// alerting is an app in which every host is a receiver. Its cron tick has not started.
type alerting struct {
	*apptest.App
	mu      sync.Mutex
	heard   []heard
	answers map[string]func(body string) int
}

// hang, as a status, never answers.
const hang = 0

func withReceivers(t *testing.T, test func(*alerting)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		a := &alerting{App: apptest.New(t, apptest.Options{}), answers: map[string]func(string) int{}}
		a.Internet.Serve(a)
		test(a)
	})
}

func (a *alerting) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	request := heard{at: time.Now(), host: r.Host, body: string(body), header: r.Header, status: http.StatusOK}
	a.mu.Lock()
	if answer := a.answers[r.Host]; answer != nil {
		request.status = answer(request.body)
	}
	a.heard = append(a.heard, request)
	a.mu.Unlock()
	if request.status == hang {
		<-r.Context().Done()
		return
	}
	if request.status == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", "120")
	}
	w.WriteHeader(request.status)
	fmt.Fprintln(w, "You asked for", r.URL)
}

func (a *alerting) answerBy(host string, answer func(body string) int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.answers[host] = answer
}

func (a *alerting) answer(host string, status int) {
	a.answerBy(host, func(string) int { return status })
}

func (a *alerting) at(host string) []heard {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(a.heard), func(h heard) bool { return h.host != host })
}

func (a *alerting) want(host string, requests int) []heard {
	a.T.Helper()
	got := a.at(host)
	if len(got) != requests {
		a.T.Fatalf("%s got %d requests, want %d: %v", host, len(got), requests, got[:min(len(got), 5)])
	}
	return got
}

func (a *alerting) add(args ...string) string {
	a.T.Helper()
	return a.CLI(append([]string{"webhooks", "add"}, args...)...).Get("id").Str
}

func (a *alerting) emit(count int, eventType, alert string) {
	workspaceID := a.Workspace().ID
	a.Write(func(tx *db.Tx) (err error) {
		for i := 0; i < count && err == nil; i++ {
			err = alerts.Emit(tx, alerts.Event{WorkspaceID: workspaceID, Type: eventType, Alert: alert})
		}
		return err
	})
}

func (a *alerting) wantLogged(hookID, status string, count int) {
	a.T.Helper()
	if got := len(a.CLI("webhooks", "deliveries", hookID, "--status", status).Array()); got != count {
		a.T.Errorf("%d deliveries are %s, want %d", got, status, count)
	}
}

func (a *alerting) refused(words string, args ...string) apptest.Output {
	a.T.Helper()
	output := a.Try("", append([]string{"webhooks"}, args...)...)
	if output.Status != 1 {
		a.T.Errorf("webhooks %v ended with %d", args, output.Status)
	}
	a.Contains(output.Err, words)
	return output
}

// drainFor stands in for the cron tick over a long time, at one tick in each step.
func (a *alerting) drainFor(long, step time.Duration) {
	a.T.Helper()
	for end := time.Now().Add(long); time.Now().Before(end); time.Sleep(step) {
		due, err := a.Store.DueWebhooks(db.Now())
		for i := 0; i < len(due) && err == nil; i++ {
			err = a.Webhooks.Drain(a.T.Context(), due[i].WorkspaceID, due[i].ID)
		}
		if err != nil {
			a.T.Fatal(err)
		}
	}
}

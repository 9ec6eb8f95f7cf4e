package apptest

import (
	"io"
	"net/http"
	"strings"
	"sync"
	"testing/synctest"
	"time"

	"postern/db"
	"postern/internal/lib/video/videotest"
	"postern/internal/test/platformtest"
)

// Wire stands between the app and a fake, to see requests and to answer some in the fake's place.
type Wire struct {
	mu      sync.Mutex
	seen    []string
	answers map[string]http.HandlerFunc
}

// Tap puts a wire before the fake.
func (a *App) Tap(fake http.Handler) *Wire {
	wire := &Wire{answers: map[string]http.HandlerFunc{}}
	a.Internet.Serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := fake.ServeHTTP
		wire.mu.Lock()
		wire.seen = append(wire.seen, r.Method+" "+r.URL.String()+" "+string(platformtest.Peek(r)))
		for pathEnd, instead := range wire.answers {
			if instead != nil && strings.HasSuffix(r.URL.Path, pathEnd) {
				answer = instead
			}
		}
		wire.mu.Unlock()
		answer(w, platformtest.WithPuller(r, a.Server))
	}))
	return wire
}

// Handle answers the paths that have this ending, or with nil leaves them to the fake again.
func (w *Wire) Handle(pathEnd string, answer http.HandlerFunc) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.answers[pathEnd] = answer
}

// Reply is Handle with a fixed answer.
func (w *Wire) Reply(pathEnd string, status int, body string) {
	w.Handle(pathEnd, func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	})
}

// Count is how many requests have had the text in their method, URL or body.
func (w *Wire) Count(text string) (count int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, request := range w.seen {
		if strings.Contains(request, text) {
			count++
		}
	}
	return count
}

// RunAfter lets time pass with no process running, and then runs the cron tick for a while. It needs synctest.
func (a *App) RunAfter(off, on time.Duration) {
	time.Sleep(off)
	a.Start()
	time.Sleep(on)
	synctest.Wait()
	a.Stop()
}

// WatchEvents returns a function that lists a workspace's events of a type from now on.
func (a *App) WatchEvents(flags ...string) func(eventType string) []db.Delivery {
	a.T.Helper()
	hook := a.CLI(append([]string{"webhooks", "add", "https://hooks.example/postern"}, flags...)...).Get("id").Str
	return func(eventType string) (events []db.Delivery) {
		a.T.Helper()
		all, err := a.Store.Deliveries(hook, db.DeliveryFilter{Limit: 1000})
		if err != nil {
			a.T.Fatal(err)
		}
		for _, event := range all {
			if event.EventType == eventType {
				events = append(events, event)
			}
		}
		return events
	}
}

// PostOf is the arguments of a post of a type, with its file uploaded.
func (a *Agent) PostOf(accountID, network, postType, text string) Args {
	a.App.T.Helper()
	args := Args{"social_account_id": accountID, "platform": network, "post_type": postType, "description": text}
	switch postType {
	case "image":
		args["media_storage_path"] = a.Upload("image/jpeg", platformtest.JPEG(560, 560))
	case "video":
		content, _ := io.ReadAll(videotest.MP4(1080, 1920, 10*time.Second, 2000)) // it is in memory
		args["media_storage_path"] = a.Upload("video/mp4", content)
	}
	return args
}

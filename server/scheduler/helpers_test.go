package scheduler_test

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"postern/internal/test/apptest"
)

type args = apptest.Args

const day = 24 * time.Hour

// bench is an app on the fake clock, with an agent that may publish.
type bench struct {
	*apptest.App
	*apptest.Agent
	account string
}

func onFakeClock(t *testing.T, test func(*testing.T, bench)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		app := apptest.New(t, apptest.Options{})
		app.Set("rate_limits", "off")
		test(t, bench{app, app.Agent(), app.Practice()})
	})
}

// pass lets time go by, and the publisher come to rest.
func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (b bench) text(text string, after time.Duration) args {
	return apptest.TextPost(b.account, text, after)
}

func (b bench) schedule(text string, after time.Duration, more ...args) string {
	b.T.Helper()
	return b.scheduleAs(b.Agent, text, after, more...)
}

func (b bench) scheduleAs(agent *apptest.Agent, text string, after time.Duration, more ...args) string {
	b.T.Helper()
	post := b.text(text, after)
	for _, extra := range more {
		post = post.With(extra)
	}
	if after == 0 {
		return agent.Call("post_now", post).Get("event_id").Str
	}
	return agent.Call("schedule_post", post).Get("scheduleId").Str
}

func (b bench) count() int {
	b.T.Helper()
	return len(b.CLI("posts", "list").Array())
}

// change calls one of the post_ids tools on one post, and wants success, or else a refusal with the words.
func (b bench) change(agent *apptest.Agent, tool, id string, more args, refusal ...string) {
	b.T.Helper()
	result := agent.Call(tool, args{"post_ids": []string{id}}.With(more)).Get("0")
	if result.Get("success").Bool() != (len(refusal) == 0) {
		b.T.Fatalf("%s: %s", tool, result.Raw)
	}
	b.Contains(result.Get("message").Str, refusal...)
}

func together[T any](count int, do func(i int) T) []T {
	results := make([]T, count)
	var all sync.WaitGroup
	for i := range results {
		all.Go(func() { results[i] = do(i) })
	}
	all.Wait()
	return results
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

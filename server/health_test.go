package server_test

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"postern/internal/test/apptest"
)

func TestHealthFollowsTheTickAndTheDatabase(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		app := apptest.New(t, apptest.Options{})
		afterAMinute := func(state string, want int) {
			t.Helper()
			time.Sleep(time.Minute)
			if got := app.Request(http.MethodGet, "/healthz", nil); got.Code != want {
				t.Errorf("%s: %d %s", state, got.Code, got.Body)
			}
		}
		afterAMinute("never started", http.StatusOK)
		app.CLI("pause")
		app.Start()
		afterAMinute("paused", http.StatusOK)
		time.AfterFunc(50*time.Second, app.Health.Fail)
		afterAMinute("a job's query failed", http.StatusServiceUnavailable)
		afterAMinute("recovered", http.StatusOK)
		app.Stop()
		afterAMinute("stopped", http.StatusServiceUnavailable)
	})
}

func TestMetricsAreTheOperators(t *testing.T) {
	const token = "an-admin-token-of-some-length"
	app := apptest.New(t, apptest.Options{})
	key := app.Agent().Key
	for _, tt := range [][2]string{{"", ""}, {"short", "short"}, {token, ""}, {token, key}, {token, token + "x"}} {
		app.Env["ADMIN_TOKEN"] = tt[0]
		if got := app.Request(http.MethodGet, "/metrics", nil, "Authorization", "Bearer "+tt[1]); got.Code != http.StatusUnauthorized || strings.Contains(got.Body.String(), "postern_") {
			t.Errorf("%q: %d %s", tt, got.Code, got.Body)
		}
	}
}

func TestMetricsCountEachCallOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const token = "an-admin-token-of-some-length"
		app := apptest.New(t, apptest.Options{Env: map[string]string{"ADMIN_TOKEN": token}})
		agent := app.Agent()
		want := func(samples ...string) {
			t.Helper()
			page := app.Request(http.MethodGet, "/metrics", nil, "Authorization", "Bearer "+token).Body.String()
			for _, sample := range samples {
				if !strings.Contains(page, "\npostern_"+sample+"\n") {
					t.Errorf("no %s in\n%s", sample, page)
				}
			}
		}
		agent.Call("schedule_post", apptest.TextPost(app.Practice(), "Fine", time.Minute))
		agent.Call("schedule_post", apptest.TextPost(app.Practice(), "Refused", time.Minute).With(apptest.Args{"options": apptest.Args{"rehearse": "refuse"}}))
		time.Sleep(3 * time.Minute)
		want(`calls_total{transport="http",status="ok"} 2`, `posts{status="scheduled",network="practice"} 2`, "posts_due 2", "due_lateness_seconds 120", "paused 0")

		agent.Refused("get_post", apptest.Args{})
		app.RunAfter(0, time.Second)
		app.CLI("pause")
		want(`calls_total{transport="http",status="ok"} 2`, `calls_total{transport="http",status="error"} 1`, `call_duration_seconds_bucket{le="0.001"} 5`, "call_duration_seconds_count 5",
			`posts{status="failed",network="practice"} 1`, "posts_due 0", "due_lateness_seconds 0", "sent_lateness_seconds 120", "paused 1")
	})
}

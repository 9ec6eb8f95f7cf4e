package main

import (
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestOnlyARightAnswerCounts(t *testing.T) {
	w := &workload{want: "loaf", times: 2}
	for name, tt := range map[string]struct {
		status int
		body   string
		want   bool
	}{
		"whole":             {http.StatusOK, `{"id":77,"text":"loaf loaf"}`, true},
		"short":             {http.StatusOK, `{"id":77,"text":"loaf"}`, false},
		"another request's": {http.StatusOK, `{"id":78,"text":"loaf loaf"}`, false},
		"a tool's error":    {http.StatusOK, `{"id":77,"text":"loaf loaf","isError":true}`, false},
		"refused":           {http.StatusTooManyRequests, `{"id":77,"text":"loaf loaf"}`, false},
	} {
		if got := w.accepts(reply{status: tt.status, body: []byte(tt.body)}, []byte("77")); got != tt.want {
			t.Errorf("%s: accepted is %v", name, got)
		}
	}
}

func TestQuantilesAreByNearestRank(t *testing.T) {
	var times timings
	for i := range 200 {
		times = append(times, time.Duration(200-i))
	}
	if median, p99, only := times.median(), times.quantile(0.99), times[:1].median(); median != 100 || p99 != 198 || only != 200 {
		t.Errorf("got %d, %d and %d", median, p99, only)
	}
}

func TestAFailureOnAnyGoroutineIsReported(t *testing.T) {
	err := try(func() { together(func() {}, func() { need(false, "no flour") }) })
	if err == nil || !strings.Contains(err.Error(), "no flour") {
		t.Errorf("got %v", err)
	}
}

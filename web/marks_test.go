package web

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestANetworksMarkComesFromItsDeclaration(t *testing.T) {
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)
	request.SetPathValue("file", "style.css")
	reply := httptest.NewRecorder()
	serveStatic(reply, request)
	if rule := ".on-bluesky { --brand: #0a68e6; }"; !strings.Contains(reply.Body.String(), rule) {
		t.Errorf("the style sheet lacks %s", rule)
	}
	for network, want := range map[string]string{"bluesky": "Bs", "ga4": "GA", "unknown": "U"} {
		if got := initial(network); got != want {
			t.Errorf("the mark of %s is %q, want %q", network, got, want)
		}
	}
}

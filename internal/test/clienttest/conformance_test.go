//go:build outside

package clienttest

import (
	"bufio"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"postern/internal/test/apptest"
	"postern/server/httpapi"
	"postern/server/oauth"
)

var someChecksPassed = regexp.MustCompile(`Passed: [1-9]|[1-9]\d* passed`)

func TestConformanceOfTheServer(t *testing.T) {
	install := apptest.NewInstall(t, "POSTERN_RATE_LIMITS=off")
	upstream, err := url.Parse(install.Serve().URL)
	must(t, err)
	key := install.CLI("keys", "create", "conformance").Get("key").Str
	// The suite cannot be given a token. The proxy keeps Host, which one scenario is about.
	front := httptest.NewServer(&httputil.ReverseProxy{FlushInterval: -1, Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(upstream)
		r.Out.Host = r.In.Host
		r.Out.Header.Set("Authorization", "Bearer "+key)
	}})
	t.Cleanup(front.Close)
	fixtures, err := filepath.Abs("testdata/needs-fixtures.yaml")
	must(t, err)

	const both = "tools-list prompts-list dns-rebinding-protection server-sse-multiple-streams "
	for revision, scenarios := range map[string]string{
		"2025-11-25": both + "server-initialize ping server-session-lifecycle",
		"2026-07-28": both + "http-header-validation caching server-stateless",
	} {
		for scenario := range strings.FieldsSeq(scenarios) {
			t.Run(revision+" "+scenario, func(t *testing.T) {
				t.Parallel()
				out := run(t, program(t, "conformance", "server", "--url", front.URL+httpapi.MCPPath, "--spec-version", revision, "--scenario", scenario, "--expected-failures", fixtures))
				if !someChecksPassed.MatchString(out) {
					t.Errorf("nothing was checked:\n%s", out)
				}
			})
		}
	}
}

func TestConformanceOfTheAuthorizationServer(t *testing.T) {
	install := apptest.NewInstall(t)
	issuer := install.Serve().URL
	person := operator(t, install)
	response, err := http.Post(issuer+"/oauth/register", "application/json", strings.NewReader(`{"redirect_uris":["http://127.0.0.1/callback"]}`))
	must(t, err)
	defer response.Body.Close()
	var client struct {
		ID string `json:"client_id"`
	}
	must(t, json.NewDecoder(response.Body).Decode(&client))

	command := program(t, "conformance", "authorization", "--url", issuer, "--client-id", client.ID, "--resource", issuer+httpapi.MCPPath, "-p", freePort(t))
	printed, err := command.StdoutPipe()
	must(t, err)
	command.Stderr = command.Stdout
	must(t, command.Start())
	var out strings.Builder
	page, consented := regexp.MustCompile(regexp.QuoteMeta(issuer+oauth.AuthorizePath)+`\?\S+`), false
	for lines := bufio.NewScanner(printed); lines.Scan(); {
		out.WriteString(lines.Text() + "\n")
		// It prints the address before it listens for the answer.
		if strings.Contains(lines.Text(), "Callback server started") {
			submit(t, person, page.FindString(out.String()), url.Values{"decision": {"allow"}, "workspace": {"default"}, "access": {"read"}})
			consented = true
		}
	}
	if err := command.Wait(); err != nil || !consented || !someChecksPassed.MatchString(out.String()) {
		t.Fatalf("%v\n%s", err, &out)
	}
}

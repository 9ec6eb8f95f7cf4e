package safehttp

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"postern/internal/lib/fault"
)

func TestCheck(t *testing.T) {
	exceptions, err := ParseHosts("NAS.internal., 10.0.0.5:8443, ::1")
	if err != nil {
		t.Fatal(err)
	}
	guard := Guard{Exceptions: func() Hosts { return exceptions }}
	for address, allowed := range map[string]bool{
		"https://api.example": true, "https://fcbarcelona.example:8443": true, "https://8.8.8.8": true,
		"http://nas.internal:5000": true, "https://10.0.0.5:8443": true, "http://[::1]:9": true,
		"http://api.example": false, "ftp://nas.internal": false, "https:///path": false, "https://10.0.0.5": false,
		"https://LOCALHOST.": false, "https://a.localhost": false, "https://db.internal": false, "https://127.0.0.1": false,
		"https://100.64.0.1": false, "https://192.168.1.1": false, "https://224.0.0.1": false, "https://0.0.0.0": false,
		"https://[::ffff:10.0.0.1]": false, "https://[fc00::1]": false, "https://[fe80::1%25eth0]": false, "https://[64:ff9b::a00:1]": false,
	} {
		u, _ := url.Parse(address)
		if err := guard.Check(u); (err == nil) != allowed {
			t.Errorf("Check(%s) = %v", address, err)
		}
	}
	for _, list := range []string{"http://a.example", "a.example/path", "*.example", "a.example:port"} {
		if _, err := ParseHosts(list); err == nil {
			t.Errorf("ParseHosts(%q) is accepted", list)
		}
	}
}

func TestTheDialIsGuardedAndAnExceptionEndsAtOnce(t *testing.T) {
	listener := httptest.NewServer(http.RedirectHandler("/elsewhere", http.StatusFound))
	defer listener.Close()
	exceptions, _ := ParseHosts(strings.TrimPrefix(listener.URL, "http://"))
	client := Guard{PlainHTTP: true, Exceptions: func() Hosts { return exceptions }}.Client()
	get := func(through http.RoundTripper) (int, error) {
		response, err := (&http.Client{Transport: through, CheckRedirect: client.CheckRedirect}).Get(listener.URL)
		if err != nil {
			return 0, err
		}
		return response.StatusCode, response.Body.Close()
	}
	if status, err := get(client.Transport); status != http.StatusFound {
		t.Errorf("an exception: status %d, %v", status, err)
	}
	exceptions = nil
	if _, err := get(client.Transport); fault.CodeOf(err) != fault.Denied {
		t.Errorf("a withdrawn exception: %v", err)
	}
	// This is the path of a public name that resolves to a private address.
	if _, err := get(client.Transport.(*guarded).public); !errors.Is(err, errPrivate) {
		t.Errorf("dialling loopback: %v", err)
	}
}

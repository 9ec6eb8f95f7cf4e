package httpapi

import (
	"net/http"
	"net/netip"
	"testing"
)

func TestOnlyATrustedProxyNamesTheClient(t *testing.T) {
	trusted := []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}
	for _, tt := range []struct{ peer, forwarded, want string }{
		{"192.0.2.1:1", "198.51.100.1", "192.0.2.1"},
		{"10.0.0.1:1", "", "10.0.0.1"},
		{"10.0.0.1:1", "198.51.100.1, 192.0.2.1, 10.0.0.2", "192.0.2.1"},
		{"[::ffff:10.0.0.1]:1", "192.0.2.1", "192.0.2.1"},
		{"10.0.0.1:1", "192.0.2.1, junk", "10.0.0.1"},
		{"[2001:db8::1:2:3:4]:1", "", "2001:db8::/64"},
	} {
		r := &http.Request{RemoteAddr: tt.peer, Header: http.Header{"X-Forwarded-For": {tt.forwarded}}}
		if got := clientAddress(r, trusted); got != tt.want {
			t.Errorf("from %s for %q: %s, want %s", tt.peer, tt.forwarded, got, tt.want)
		}
	}
}

package httpapi

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"postern/internal/lib/fault"
)

// clientAddress is who sent a request. X-Forwarded-For counts only as far back
// as trusted proxies wrote it. An IPv6 address stands for its /64, which is one subscriber.
func clientAddress(r *http.Request, trusted []netip.Prefix) string {
	peer, err := netip.ParseAddrPort(r.RemoteAddr)
	if err != nil {
		return r.RemoteAddr
	}
	client := peer.Addr().Unmap()
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		if !slices.ContainsFunc(trusted, func(proxy netip.Prefix) bool { return proxy.Contains(client) }) {
			break
		}
		named, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil {
			break
		}
		client = named.Unmap()
	}
	if client.Is6() {
		return netip.PrefixFrom(client.WithZone(""), 64).Masked().String()
	}
	return client.String()
}

// CheckHost refuses a request that a web page could have made a browser send:
// one for a name that is not ours (DNS rebinding), or from another origin.
func CheckHost(r *http.Request, public *url.URL) error {
	host := &url.URL{Host: strings.ToLower(r.Host)}
	name := strings.TrimSuffix(host.Hostname(), ".")
	_, notIP := netip.ParseAddr(name)
	isPublicName := public != nil && name == public.Hostname()
	if notIP != nil && name != "localhost" && !isPublicName {
		return fault.New(fault.Denied, "Postern does not answer to the host %s. "+
			"If that is its address, run: postern settings set public_url https://HOST", fault.Quote(name))
	}
	given := strings.ToLower(r.Header.Get("Origin"))
	if given == "" || public != nil && given == public.String() {
		return nil
	}
	origin, err := url.Parse(given)
	if err == nil {
		sameLocalPort := isLoopback(origin) && isLoopback(host) && origin.Port() == host.Port()
		if origin.Host == host.Host || sameLocalPort {
			return nil
		}
	}
	return fault.New(fault.Denied, "Requests from the origin %s are refused: only Postern's own pages may call it from a browser.",
		fault.Quote(given))
}

func isLoopback(u *url.URL) bool {
	return slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, u.Hostname())
}

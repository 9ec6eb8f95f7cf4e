package safehttp

import (
	"cmp"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"postern/internal/lib/fault"
)

// Hosts are the operator's exceptions to a guard.
type Hosts []host

type host struct{ name, port string }

// ParseHosts reads a comma-separated list of host or host:port.
func ParseHosts(list string) (Hosts, error) {
	var hosts Hosts
	for entry := range strings.SplitSeq(list, ",") {
		if entry = strings.TrimSpace(entry); entry == "" {
			continue
		}
		if _, err := netip.ParseAddr(entry); err == nil {
			hosts = append(hosts, host{name: canonical(entry)})
			continue
		}
		u, err := url.Parse("//" + entry)
		if err != nil || u.Host != entry || u.Hostname() == "" || strings.Contains(entry, "*") {
			return nil, fault.New(fault.Invalid, "%s is not a host. Write host or host:port, with no scheme, path or wildcard.", fault.Quote(entry))
		}
		hosts = append(hosts, host{canonical(u.Hostname()), u.Port()})
	}
	return hosts, nil
}

// Allow reports whether u is an exception.
func (h Hosts) Allow(u *url.URL) bool {
	name, port := canonical(u.Hostname()), Port(u)
	return slices.Contains(h, host{name, port}) || slices.Contains(h, host{name, ""})
}

// Port returns the port that a request to u goes to.
func Port(u *url.URL) string {
	if u.Scheme == "http" {
		return cmp.Or(u.Port(), "80")
	}
	return cmp.Or(u.Port(), "443")
}

// IsWebURL reports whether u is http or https and names a host.
func IsWebURL(u *url.URL) bool {
	return (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != ""
}

func canonical(name string) string {
	return strings.ToLower(strings.TrimSuffix(name, "."))
}

package settings

import "cmp"

// DefaultListen is where serve listens unless it is told otherwise.
const DefaultListen = "127.0.0.1:8484"

// Address is this Postern's own address, which starts every link to it. A proxy may
// rewrite Host, so public_url comes first. Next is the address that the request came
// to, which is "" outside HTTP, and then where serve last listened.
func (v *Values) Address(requested string) string {
	if v.PublicURL != nil {
		return v.PublicURL.String()
	}
	return cmp.Or(requested, v.ServeURL, "http://"+DefaultListen)
}

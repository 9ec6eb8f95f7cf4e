package connect

import (
	"cmp"
	"context"

	"postern/platforms"
)

// Callback is the address that Start would have the network send the browser
// to, for a person to enter in their app before they have its client id.
func (f *Flow) Callback(ctx context.Context, network *platforms.Network) (string, error) {
	r := &record{Request: Request{Network: network.Name}}
	session := f.session(network, r)
	session.Setting = func(name string) string { return cmp.Or(f.Accounts.Env.Setting(name), "unset") }
	flow, err := network.OAuth(ctx, session)
	if err == nil {
		err = f.address(r, network.Label, flow.Loopback)
	}
	return r.Redirect, err
}

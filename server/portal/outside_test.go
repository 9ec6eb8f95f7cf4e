//go:build outside

package portal_test

import (
	"testing"

	"postern/internal/test/contracttest"
)

func TestRequestsKeepTheVendorsSchemas(t *testing.T) {
	for _, env := range []map[string]string{environment(), nil} {
		r := newRig(t, env)
		r.connect(r.Workspace(), "")
		for _, c := range cases {
			r.agent.Call(c.tool, c.args)
		}
		contracttest.Check(t, r.requests)
	}
}

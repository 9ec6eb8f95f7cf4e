package gateway

import (
	"strconv"
	"testing"

	"postern/db"
)

func TestMemoryHoldsABoundedNumberOfTenants(t *testing.T) {
	g := Gateway{ready: map[string]prepared{}}
	for n := range 2 * maxReady {
		id := strconv.Itoa(n)
		for _, revision := range []string{"first", "second"} {
			g.keep(prepared{TenantVersion: db.TenantVersion{ID: id, Revision: revision}})
			if len(g.ready) != min(n+1, maxReady) || g.ready[id].Revision != revision {
				t.Fatalf("after %d tenants, %d are kept, and the last as %+v", n+1, len(g.ready), g.ready[id])
			}
		}
	}
}

package tenants

import (
	"context"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/audit"
	"postern/tenant"
)

// KeyPrefix starts the key id under which a tenant's calls are audited. Its id follows.
const KeyPrefix = "tenant:"

// Caller is a tenant's platform, which is in no workspace.
func Caller(id string) access.Caller {
	// No key is stored, so there is never a last use to record.
	return access.Caller{Level: access.Read, Key: db.Key{ID: KeyPrefix + id, Name: id, LastUsedAt: db.Now()}, Via: "mcp"}
}

// Failure is the error of a result that is one, and otherwise nil.
func Failure(result tenant.Result) error {
	switch {
	case result.Outcome == tenant.Refused:
		return fault.New(fault.Denied, "%s", result.Text)
	case result.Outcome.IsError():
		return fault.New(fault.Upstream, "%s", result.Text)
	}
	return nil
}

// Test names a call to try.
type Test struct {
	TenantID, Tool string
	Arguments      []byte
}

// Test makes a real call and gives an account of it, which shows the identity
// and so is for the operator alone. It is audited, with the transport "test",
// but not counted in the tool's figures.
func (s *Tenants) Test(ctx context.Context, test Test) (tenant.Trace, error) {
	id, tool, arguments := test.TenantID, test.Tool, test.Arguments
	t, err := s.Get(id)
	if err != nil {
		return tenant.Trace{}, err
	}
	gateway, err := t.Gateway()
	if err != nil {
		return tenant.Trace{}, err
	}
	var names []string
	for _, declared := range t.Manifest.Tools {
		names = append(names, declared.Name)
	}
	if !slices.Contains(names, tool) {
		return tenant.Trace{}, fault.New(fault.NotFound, "The tenant has no tool %s. It has: %s.", fault.Quote(tool), strings.Join(names, ", "))
	}
	if err := s.loadSettings(); err != nil {
		return tenant.Trace{}, err
	}
	entry := audit.NewEntry(Caller(id), audit.NewOrigin("test"), tool, gateway.MaskedArguments(tool, arguments))
	trace := gateway.Trace(ctx, s.Client, tool, arguments)
	failure := Failure(trace.Result)
	if failure != nil {
		entry.Describe(failure.Error())
	}
	return trace, s.Audit.Record(entry, audit.StatusOf(failure))
}

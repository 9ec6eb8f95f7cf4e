package tenant

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"time"

	"postern/internal/lib/fault"
	"postern/internal/lib/jsonargs"
)

// Gateway is a manifest made ready for calls. It never changes, so any number
// of goroutines may share it.
type Gateway struct {
	base    string
	auth    Pair
	timeout time.Duration
	tools   map[string]*tool
}

type tool struct {
	Tool
	schema     *jsonargs.Schema
	identity   int // its index in Params, or -1
	route      route
	fixedQuery string
	roots      []path
	projection projection
	// The rest is set only with Resolve.
	lookupPath, lookupQuery string
	extract                 []path
}

// Compile prepares a copy of m. It fails only if m is not a valid manifest.
func Compile(m *Manifest) (*Gateway, error) {
	m, err := m.Checked()
	if err != nil {
		return nil, err
	}
	base, _ := url.Parse(m.BaseURL) // Checked has parsed it
	g := &Gateway{
		base:    strings.TrimRight(base.String(), "/"),
		auth:    m.Auth.header(),
		timeout: time.Duration(m.TimeoutMs) * time.Millisecond,
		tools:   map[string]*tool{},
	}
	for _, declared := range m.Tools {
		t := &tool{
			Tool:       declared,
			schema:     declared.Schema(),
			route:      parseRoute(declared.Path),
			fixedQuery: declared.Query.encode(""),
			roots:      parseCandidates(declared.Root),
			projection: newProjection(&declared),
		}
		t.identity = t.schema.Index(t.IdentityParam)
		if r := t.Resolve; r != nil {
			t.lookupPath, t.lookupQuery, _ = parseRoute(r.Path).fill(nil) // Checked allows no placeholder here
			t.lookupQuery = joinQuery(t.lookupQuery, r.Query.encode(r.Param))
			t.extract = parseCandidates(r.Extract)
		}
		g.tools[t.Name] = t
	}
	return g, nil
}

// Call runs a tool with the raw JSON of its arguments, which may be empty.
// Every failure is a Result. It returns within timeoutMs, or up to 400 ms more
// after a slow look-up.
//
// The client should come from a safehttp.Guard. Only its Transport is used, so
// no redirect is followed and no cookie kept.
func (g *Gateway) Call(ctx context.Context, client *http.Client, tool string, arguments []byte) Result {
	return g.run(ctx, client, tool, arguments, nil)
}

// Trace is Call with a record of its steps, for the operator's eyes only: it
// shows the identity.
func (g *Gateway) Trace(ctx context.Context, client *http.Client, tool string, arguments []byte) Trace {
	var trace Trace
	trace.Result = g.run(ctx, client, tool, arguments, &trace)
	return trace
}

func (g *Gateway) run(ctx context.Context, client *http.Client, name string, arguments []byte, trace *Trace) Result {
	t := g.tools[name]
	if t == nil {
		return failed(fault.New(fault.Invalid, "There is no tool named %s. Nothing was sent.", fault.Quote(name)))
	}
	values, err := t.bind(arguments)
	if err != nil {
		return failed(err)
	}
	c := call{gateway: g, tool: t, transport: client.Transport, values: values, deadline: time.Now().Add(g.timeout), trace: trace}
	if c.transport == nil {
		c.transport = http.DefaultTransport
	}
	if t.Resolve != nil {
		return c.resolveThenQuery(ctx)
	}
	return c.query(ctx)
}

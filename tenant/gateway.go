package tenant

import (
	"cmp"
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
	lookUp  request
	extract []path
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
			path, query, _ := parseRoute(r.Path).fill(nil) // Checked allows no placeholder here
			t.lookUp = request{method: http.MethodGet, path: path, query: joinQuery(query, r.Query.encode(r.Param))}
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
func (g *Gateway) Trace(ctx context.Context, client *http.Client, tool string, arguments []byte) (trace Trace) {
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
	result, nobody := c.query(ctx)
	if !nobody || t.identity < 0 {
		return result
	}
	if other := t.Params[t.identity].Transform.otherForm(values[t.identity]); other != "" {
		values[t.identity] = other
		result, _ = c.query(ctx)
	}
	return result
}

// Outcome is how a call ended. Its text suits an audit row or a metric.
type Outcome string

// The outcomes.
const (
	// Data is the projection.
	Data Outcome = "data"
	// Empty is a reply with none of the declared fields.
	Empty Outcome = "empty"
	// NoCustomer is a look-up that found nobody.
	NoCustomer Outcome = "no_customer"
	// Several is an identity that matches more than one record.
	Several Outcome = "several"
	// BadInput is an unknown tool or a wrong argument. Nothing was sent.
	BadInput Outcome = "bad_input"
	// Refused is a destination that the guard does not allow.
	Refused Outcome = "refused"
	// Upstream is an API that failed to give JSON in time.
	Upstream Outcome = "upstream"
	// TooLong is data whose first line alone exceeds maxChars.
	TooLong Outcome = "too_long"
)

// IsError reports whether the outcome is a tool error, MCP's isError.
func (o Outcome) IsError() bool {
	return o != Data && o != Empty && o != NoCustomer && o != Several
}

// Result is the answer to a call.
type Result struct {
	Outcome Outcome `json:"outcome"`
	// Text is for the model, and never empty. Unless the outcome is Data it holds
	// nothing of the reply, the arguments or the credential, so it may be logged.
	Text string `json:"text"`
	// Truncated says that maxChars or the 30-item limit left something out.
	Truncated bool `json:"truncated"`
}

const (
	emptyText      = "The query found no data."
	noCustomerText = "No record matches this contact."
	severalText    = "Several records match this contact, so none is shown. The business must confirm which is theirs."
	tooLongText    = "The query found data, but the result is too long to show. " +
		"The operator can raise the tool's maxChars or declare shorter fields."
)

// failed shows the error's text, so give it only faults from bind, fill and fetch, which quote no data.
func failed(err error) Result {
	outcomes := map[fault.Code]Outcome{fault.Invalid: BadInput, fault.Denied: Refused}
	return Result{Outcome: cmp.Or(outcomes[fault.CodeOf(err)], Upstream), Text: err.Error()}
}

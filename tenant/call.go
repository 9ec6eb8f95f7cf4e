package tenant

import (
	"context"
	"math"
	"net/http"
	"time"

	"github.com/tidwall/gjson"

	"postern/tenant/internal/shape"
)

const (
	// A slow look-up still leaves the main request this long.
	minMainTime = 400 * time.Millisecond
	maxKey      = 64
)

// call is one run of a tool.
type call struct {
	gateway   *Gateway
	tool      *tool
	transport http.RoundTripper
	values    []string
	deadline  time.Time
	trace     *Trace
}

// query runs a tool that has no look-up. If the identity matches nobody, it tries the other form once.
func (c *call) query(ctx context.Context) Result {
	for second := false; ; second = true {
		c.traceIdentity()
		main, err := c.mainRequest()
		if err != nil {
			return failed(err)
		}
		result, nobody := c.answer(ctx, main)
		if !nobody || second || !c.tryOtherForm() {
			return result
		}
	}
}

func (c *call) resolveThenQuery(ctx context.Context) Result {
	// Built first, so that a bad argument costs no look-up.
	main, err := c.mainRequest()
	if err != nil {
		return failed(err)
	}
	key, several, err := c.lookUp(ctx)
	if err == nil && key == "" && c.tryOtherForm() {
		key, several, err = c.lookUp(ctx)
	}
	switch {
	case err != nil:
		return failed(err)
	case key == "":
		return Result{Outcome: NoCustomer, Text: noCustomerText}
	case several:
		return Result{Outcome: Several, Text: severalText}
	}
	main.query = addPair(main.query, c.tool.Resolve.Into, key)
	if earliest := time.Now().Add(minMainTime); c.deadline.Before(earliest) {
		c.deadline = earliest
	}
	result, _ := c.answer(ctx, main)
	return result
}

// tryOtherForm changes the identity to its other form, if it has one.
func (c *call) tryOtherForm() bool {
	i := c.tool.identity
	if i < 0 {
		return false
	}
	c.values[i] = c.tool.Params[i].Transform.otherForm(c.values[i])
	return c.values[i] != ""
}

func (c *call) mainRequest() (request, error) {
	t := c.tool
	value := func(i int) string {
		if i == t.identity && t.Resolve != nil {
			return ""
		}
		return c.values[i]
	}
	path, query, err := t.route.fill(func(name string) string { return value(t.schema.Index(name)) })
	r := request{method: t.Method, path: path, query: joinQuery(query, t.fixedQuery)}
	for i, p := range t.Params {
		switch v := value(i); {
		case v == "":
		case p.In == InQuery:
			r.query = addPair(r.query, p.Name, v)
		case p.In == InHeader:
			r.headers = append(r.headers, Pair{p.Name, v})
		}
	}
	return r, err
}

// lookUp returns the customer's key, or "" for no match, and whether a second customer matched too.
func (c *call) lookUp(ctx context.Context) (key string, several bool, err error) {
	t := c.tool
	c.traceIdentity()
	body, err := c.fetch(ctx, request{
		method: http.MethodGet,
		path:   t.lookupPath,
		query:  addPair(t.lookupQuery, t.Resolve.Param, c.values[t.identity]),
	})
	if err != nil {
		return "", false, err
	}
	for i, p := range t.extract {
		if key = keyOf(p.get(body)); key == "" {
			continue
		}
		if c.trace != nil {
			c.trace.Extract = t.Resolve.Extract[i]
		}
		return key, p.anyOtherMatch(body, func(v gjson.Result) bool {
			other := scalar(v)
			return other != "" && other != key
		}), nil
	}
	return "", false, nil
}

func keyOf(v gjson.Result) string {
	key := scalar(v)
	// A float this large has been rounded, perhaps to another customer's key.
	rounded := v.Type == gjson.Number && !isPlainInteger(v) && math.Abs(v.Num) >= 1<<53
	if rounded || shape.Length(key) > maxKey {
		return ""
	}
	return key
}

// answer makes the main request and projects its reply. An empty result means that
// nobody matched, unless the root found a record in a list and only its fields are empty.
func (c *call) answer(ctx context.Context, main request) (result Result, nobody bool) {
	c.traceRoot("")
	body, err := c.fetch(ctx, main)
	if err != nil {
		return failed(err), false
	}
	root, from, name := c.tool.chooseRoot(body)
	c.traceRoot(name)
	if c.tool.Single && from.anyOtherMatch(body, func(gjson.Result) bool { return true }) {
		return Result{Outcome: Several, Text: severalText}, false
	}
	page := c.tool.projection.print(root)
	c.traceUnmatched(page.matched, body, root)
	result = page.result()
	return result, result.Outcome == Empty && !from.takesFirst()
}

// chooseRoot returns the first of the tool's roots that holds something, with its
// path both parsed and as written. If none does, the value is absent.
func (t *tool) chooseRoot(body gjson.Result) (root gjson.Result, from path, name string) {
	if len(t.roots) == 0 {
		return body, nil, "$"
	}
	for i, p := range t.roots {
		if root := p.get(body); !isNullOrEmptyList(root) {
			return root, p, t.Root[i]
		}
	}
	return gjson.Result{}, nil, ""
}

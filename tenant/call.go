package tenant

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"math"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"postern/internal/lib/fault"
	"postern/internal/lib/jsondepth"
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

// query runs the tool with one form of the identity, and reports whether that matched nobody.
func (c *call) query(ctx context.Context) (result Result, nobody bool) {
	if c.trace != nil && c.tool.identity >= 0 {
		c.trace.Identities = append(c.trace.Identities, c.values[c.tool.identity])
	}
	main, err := c.mainRequest()
	if err != nil {
		return failed(err), false
	}
	if c.tool.Resolve == nil {
		return c.answer(ctx, main)
	}
	// The main request is built first, so that a bad argument costs no look-up.
	key, several, err := c.lookUp(ctx)
	switch {
	case err != nil:
		return failed(err), false
	case key == "":
		return Result{Outcome: NoCustomer, Text: noCustomerText}, true
	case several:
		return Result{Outcome: Several, Text: severalText}, false
	}
	main.query = addPair(main.query, c.tool.Resolve.Into, key)
	if earliest := time.Now().Add(minMainTime); c.deadline.Before(earliest) {
		c.deadline = earliest
	}
	result, _ = c.answer(ctx, main)
	return result, false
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
	t, r := c.tool, c.tool.lookUp
	r.query = addPair(r.query, t.Resolve.Param, c.values[t.identity])
	body, err := c.fetch(ctx, r)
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
		isOtherKey := func(v gjson.Result) bool { return scalar(v) != "" && scalar(v) != key }
		return key, p.anyOtherMatch(body, isOtherKey), nil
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

const (
	maxReplyBytes  = 256 << 10
	maxReplyLevels = 1000
)

// request is what differs between requests; path and query are encoded.
type request struct {
	method, path, query string
	headers             []Pair
}

// fetch returns the reply's JSON, or a fault with a fixed text.
func (c *call) fetch(ctx context.Context, r request) (gjson.Result, error) {
	ctx, cancel := context.WithDeadline(ctx, c.deadline)
	defer cancel()
	address := c.gateway.base + r.path
	if r.query != "" {
		address += "?" + r.query
	}
	out, err := http.NewRequestWithContext(ctx, r.method, address, nil)
	if err != nil {
		return gjson.Result{}, fault.New(fault.Denied, "The tool's address is invalid. Nothing was sent.")
	}
	for _, h := range r.headers {
		out.Header.Set(h.Name, h.Value)
	}
	out.Header.Set("Accept", "application/json")
	// Setting this header stops the transport from unpacking, so we can cap the size both before and after.
	out.Header.Set("Accept-Encoding", "gzip")
	if auth := c.gateway.auth; auth.Name != "" {
		out.Header.Set(auth.Name, auth.Value)
	}
	start := time.Now()
	status, body, err := c.exchange(out)
	c.traceRequest(out, status, len(body), start)
	if err != nil {
		return gjson.Result{}, explain(ctx, err)
	}
	text := strings.TrimPrefix(string(body), shape.BOM)
	if !jsondepth.Valid(text, maxReplyLevels) {
		return gjson.Result{}, upstream("sent a reply that is not JSON, or is nested too deeply")
	}
	return gjson.Parse(text), nil
}

func (c *call) exchange(out *http.Request) (status int, body []byte, err error) {
	reply, err := c.transport.RoundTrip(out)
	if err != nil {
		return 0, nil, err
	}
	defer reply.Body.Close()
	status = reply.StatusCode
	if status/100 == 3 {
		return status, nil, upstream("answered with a redirect (status %d), which is never followed", status)
	}
	if status/100 != 2 {
		return status, nil, upstream("answered with status %d", status)
	}
	body, err = readCapped(reply.Body, reply.ContentLength)
	if err == nil && strings.EqualFold(reply.Header.Get("Content-Encoding"), "gzip") {
		body, err = gunzip(body)
	}
	return status, body, err
}

func gunzip(packed []byte) (body []byte, err error) {
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		body, err = readCapped(unpacker, 0)
	}
	if err != nil && fault.As(err) == nil {
		return nil, upstream("sent a reply that is not JSON: its compression is broken")
	}
	return body, err
}

func readCapped(from io.Reader, announced int64) ([]byte, error) {
	if announced <= maxReplyBytes {
		body := bytes.NewBuffer(make([]byte, 0, announced+bytes.MinRead))
		if n, err := body.ReadFrom(io.LimitReader(from, maxReplyBytes+1)); n <= maxReplyBytes {
			return body.Bytes(), err
		}
	}
	return nil, upstream("sent a reply that is too large: the limit is 256 KiB")
}

// explain never quotes a transport's error, which may hold the address, a
// header or bytes of the reply.
func explain(ctx context.Context, err error) error {
	switch f := fault.As(err); {
	case f != nil:
		return f
	case errors.Is(ctx.Err(), context.Canceled):
		return upstream("had not answered when the call was cancelled")
	case ctx.Err() != nil || errors.Is(err, context.DeadlineExceeded):
		return upstream("timed out")
	case errors.As(err, new(*net.DNSError)):
		return upstream("could not be reached: its host name was not found")
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return upstream("could not be reached: its certificate is not trusted")
	}
	return upstream("could not be reached, or dropped the connection")
}

func upstream(format string, args ...any) error {
	return fault.New(fault.Upstream, "The business's API "+format+". No data was read.", args...)
}

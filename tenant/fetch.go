package tenant

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/tls"
	"errors"
	"io"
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

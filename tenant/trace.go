package tenant

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// Trace says how a call came to its result.
type Trace struct {
	// Identities holds the transformed identity, then its other form if tried.
	Identities []string   `json:"identities,omitempty"`
	Requests   []Exchange `json:"requests,omitempty"`
	// Extract is the path that gave the look-up's key.
	Extract string `json:"extract,omitempty"`
	// Root is the candidate chosen, "$" for a tool that has none, and "" if none
	// matched or there was no reply to project.
	Root string `json:"root,omitempty"`
	// Unmatched holds the paths of the fields that had no value in the reply.
	Unmatched []string `json:"unmatched,omitempty"`
	// Paths holds, when nothing or too little matched, paths that the reply has. They start at Root, if there is one.
	Paths  []string `json:"paths,omitempty"`
	Result Result   `json:"result"`
}

// Exchange is one request, with credentials hidden, and how it went.
type Exchange struct {
	Method  string `json:"method"`
	URL     string `json:"url"`
	Headers []Pair `json:"headers"`
	// Status is 0 if no reply came.
	Status int           `json:"status"`
	Bytes  int           `json:"bytes"`
	Took   time.Duration `json:"tookNs"`
}

const hidden = "[hidden]"

var secretName = regexp.MustCompile(`(?i)(key|token|secret|password|signature|auth|senha|chave)$`)

func (c *call) traceRequest(r *http.Request, status, size int, start time.Time) {
	if c.trace == nil {
		return
	}
	address := *r.URL
	address.RawQuery = hideSecrets(address.RawQuery)
	e := Exchange{Method: r.Method, URL: address.String(), Status: status, Bytes: size, Took: time.Since(start)}
	for _, name := range slices.Sorted(maps.Keys(r.Header)) {
		value := r.Header.Get(name)
		if strings.EqualFold(name, c.gateway.auth.Name) {
			value = hidden
		}
		e.Headers = append(e.Headers, Pair{name, value})
	}
	c.trace.Requests = append(c.trace.Requests, e)
}

// hideSecrets hides query values whose names suggest a credential. Some APIs take
// their key in the query, and a manifest can only hold that as a fixed pair.
func hideSecrets(query string) string {
	pairs := strings.Split(query, "&")
	for i, pair := range pairs {
		if name, _, _ := strings.Cut(pair, "="); secretName.MatchString(name) {
			pairs[i] = name + "=" + hidden
		}
	}
	return strings.Join(pairs, "&")
}

// traceRoot also forgets what an earlier try left unmatched.
func (c *call) traceRoot(name string) {
	if c.trace != nil {
		c.trace.Root, c.trace.Unmatched, c.trace.Paths = name, nil, nil
	}
}

const maxPaths = 40

// traceUnmatched lists the fields that had no value and, to help correct them, the paths that the reply has.
func (c *call) traceUnmatched(matched uint32, body, root gjson.Result) {
	if c.trace == nil {
		return
	}
	for i, f := range c.tool.Fields {
		if matched&(1<<i) == 0 {
			c.trace.Unmatched = append(c.trace.Unmatched, f.Path)
		}
	}
	if !root.Exists() {
		root = body
	}
	if len(c.trace.Unmatched) > 0 {
		c.trace.Paths = appendPaths(nil, "", root)
	}
}

// appendPaths adds the paths under a value. Of a list it reads only the first item.
func appendPaths(paths []string, path string, value gjson.Result) []string {
	before := len(paths)
	switch {
	case value.IsArray():
		if first := value.Get("0"); first.Exists() {
			return appendPaths(paths, path+"[]", first)
		}
		return append(paths, path+"[] (empty)")
	case value.IsObject():
		value.ForEach(func(name, member gjson.Result) bool {
			paths = appendPaths(paths, strings.TrimPrefix(path+"."+name.Str, "."), member)
			return len(paths) < maxPaths
		})
	}
	if len(paths) == before && path != "" {
		paths = append(paths, path)
	}
	return paths
}

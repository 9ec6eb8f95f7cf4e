package main

import (
	"cmp"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"postern/server"
	"postern/server/gateway"
	"postern/server/rest"
)

const (
	schedulerPath = server.MCPPath
	portalPath    = "/mcp"

	overStdio, overREST, overCLI, overTester = "stdio", "REST", "CLI", "Tester page"
)

var interfaces = []string{"HTTP " + legacy, "HTTP " + modern, overStdio, overREST, overCLI, overTester}

func (d *draw) agentAt(path, era string) agent {
	key := [2]string{path, era}
	if _, opened := d.agents[key]; !opened {
		token := d.key
		if path == gateway.Path {
			token = tenantToken
		}
		d.agents[key] = newAgent(d.address, path, token, era)
	}
	return d.agents[key]
}

func (d *draw) call(name string, arguments args) gjson.Result {
	return d.agentAt(schedulerPath, legacy).call(d.conn, name, arguments)
}

// send times a request, and returns the body of an answer that has the status.
func (d *draw) send(request []byte, status int) (time.Duration, string) {
	var answer reply
	took := timed(func() { answer = d.conn.do(request) })
	if answer.status != status {
		body := string(answer.body)
		need(false, "got %d, not %d: %.400s", answer.status, status, cmp.Or(regexp.MustCompile(`(?s)role="alert".*`).FindString(body), body))
	}
	return took, string(answer.body)
}

func (d *draw) run(words ...string) (took time.Duration, out string) {
	command := d.command(words...)
	return timed(func() { out = output(command) }), out
}

func (d *draw) browse(method, path string, form url.Values) []byte {
	return encode(d.address, method, path, []byte(form.Encode()), "Cookie: "+d.cookie, "Origin: http://"+d.address, "Content-Type: application/x-www-form-urlencoded")
}

// has reports whether the case can be sent through an interface.
func (c toolCase) has(via string, large bool) bool {
	switch {
	case via == overREST:
		// A route that names a post takes only one.
		return c.rest != "" && (!large || !c.several)
	case c.only != "":
		return strings.HasPrefix(via, c.only)
	case c.method != "":
		return via != overCLI && via != overTester
	}
	return true
}

// through makes the call once, and checks its answer.
func (c toolCase) through(via string, d *draw) (took time.Duration) {
	var arguments args
	if c.args != nil {
		arguments = c.args(d)
	}
	path, method, params := cmp.Or(c.path, schedulerPath), cmp.Or(c.method, "tools/call"), toolCall(c.tool(), arguments)
	if c.method != "" {
		params = args{}.with(arguments)
	}
	var text string
	switch via {
	case overStdio:
		request := message(method, params)
		var answer []byte
		took = timed(func() { answer = d.stdio.do(request) })
		text = resultOf(answer)
	case overREST:
		took, text = d.send(d.restRequest(c.rest, arguments), http.StatusOK)
	case overCLI:
		took, text = d.run("tools", "call", c.tool(), string(args{}.with(arguments).json()))
	case overTester:
		took, text = d.test(path, c.tool(), arguments)
	default:
		took, text = d.send(d.agentAt(path, strings.TrimPrefix(via, "HTTP ")).request(method, params), http.StatusOK)
		text = resultOf([]byte(text))
	}
	need(text != "" && strings.Contains(text, c.want) && !refusal.MatchString(text), "want %s, got %.400s", c.want, text)
	return took
}

// A call on several posts succeeds even if it refuses some, and a repeat does less than the work.
var refusal = regexp.MustCompile(`"(success|valid)": ?false|"idempotent_retry": ?true`)

var wildcard = regexp.MustCompile(`\{\w+\}`)

func (d *draw) restRequest(route string, given args) []byte {
	given, query := args{}.with(given), url.Values{}
	if ids, ok := given["post_ids"].([]string); ok {
		given["post_id"] = ids[0]
		delete(given, "post_ids")
	}
	method, path, _ := strings.Cut(route, " ")
	path = wildcard.ReplaceAllStringFunc(path, func(name string) string {
		name = strings.Trim(name, "{}")
		defer delete(given, name)
		return fmt.Sprint(given[name])
	})
	body := given.json()
	if method == http.MethodGet {
		for name, value := range given {
			query.Set(name, fmt.Sprint(value))
		}
		path, body = path+"?"+query.Encode(), nil
	}
	return encode(d.address, method, rest.Prefix+path, body, "Authorization: Bearer "+d.key, "Content-Type: application/json")
}

// test calls a tool from the tester's form, and returns the result that the page shows.
func (d *draw) test(path, name string, arguments args) (time.Duration, string) {
	form := url.Values{"set": {path}, "tool": {name}, "confirm": {"yes"}}
	for name, value := range gjson.ParseBytes(args{}.with(arguments).json()).Map() {
		form.Set("argument."+name, value.String())
		if lines, ok := arguments[name].([]string); ok {
			form.Set("argument."+name, strings.Join(lines, "\n"))
		}
	}
	took, page := d.send(d.browse(http.MethodPost, home+"/tester", form), http.StatusOK)
	shown := testerResult.FindStringSubmatch(page)
	need(shown != nil, "the tester shows no result")
	need(shown[1] == "", "the tester shows %.400s", shown[2])
	return took, html.UnescapeString(shown[2])
}

var testerResult = regexp.MustCompile(`(?s)<pre class="result( toned bad)?"[^>]*>(.*?)</pre>`)

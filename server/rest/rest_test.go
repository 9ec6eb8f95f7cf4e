package rest_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/tidwall/gjson"

	"postern/internal/test/apptest"
	"postern/internal/test/platformtest"
)

type args = apptest.Args

type client struct{ *apptest.Agent }

// want makes a request such as "GET /posts", and holds the answer to its status and to the OpenAPI document.
func (c client) want(status int, request string, body any, headers ...string) gjson.Result {
	t := c.App.T
	t.Helper()
	method, path, _ := strings.Cut(request, " ")
	content, raw := body.(string)
	if encoded, _ := json.Marshal(body); !raw && body != nil {
		content = string(encoded)
	}
	w := c.App.Request(method, "/api/v1"+path, strings.NewReader(content), append(headers, "Authorization", "Bearer "+c.Key)...)
	answer := gjson.Parse(w.Body.String())
	if w.Code != status || status != http.StatusOK && answer.Get("request_id").Str != w.Header().Get("X-Request-Id") {
		t.Fatalf("%s: status %d, want %d: %s", request, w.Code, status, w.Body)
	}
	document := gjson.Parse(c.App.Request(http.MethodGet, "/api/v1/openapi.json", nil).Body.String())
	described := document.Get("components.schemas.Error")
	if status == http.StatusOK {
		described = operationOf(document, method, path).Get(`responses.200.content.application/json.schema`)
	}
	var schema jsonschema.Schema
	if err := json.Unmarshal([]byte(described.Raw), &schema); err != nil {
		t.Fatalf("%s is not described: %v", request, err)
	}
	resolved, err := schema.Resolve(nil)
	if err == nil {
		err = resolved.Validate(answer.Value())
	}
	if err != nil {
		t.Errorf("%s differs from its description: %v", request, err)
	}
	return answer
}

func operationOf(document gjson.Result, method, path string) gjson.Result {
	mux, operations := http.NewServeMux(), map[string]gjson.Result{}
	for described, methods := range document.Get("paths").Map() {
		for name, operation := range methods.Map() {
			pattern := strings.ToUpper(name) + " " + strings.Replace(described, "storage_path", "storage_path...", 1)
			operations[pattern] = operation
			mux.Handle(pattern, http.NotFoundHandler())
		}
	}
	request, _ := http.NewRequest(method, path, nil)
	_, pattern := mux.Handler(request)
	return operations[pattern]
}

func inBubble(t *testing.T, test func(*testing.T, *apptest.App, client)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		app := apptest.New(t, apptest.Options{})
		app.Start()
		test(t, app, client{app.Agent()})
	})
}

func TestThePostRoutes(t *testing.T) {
	inBubble(t, func(t *testing.T, app *apptest.App, c client) {
		later := apptest.TextPost(app.Practice(), "later", time.Hour).With(args{"options": args{"part": 1}})
		c.want(200, "POST /posts/check", later)
		id := c.want(200, "POST /posts", later, "Idempotency-Key", "k").Get("scheduleId").Str
		if again := c.want(200, "POST /posts", later.With(args{"scheduled_at": apptest.In(9 * time.Hour)}), "Idempotency-Key", "k"); again.Get("scheduleId").Str != id {
			t.Errorf("a repeat made %s", again.Raw)
		}
		c.want(409, "POST /posts", later.With(args{"description": "other"}), "Idempotency-Key", "k")
		c.want(200, "PATCH /posts/"+id, args{"scheduled_at": "2000-01-05T09:00:00Z"})
		app.Contains(c.want(200, "GET /posts/"+id, nil).Raw, `"created_via":"api"`, "2000-01-05T09:00:00Z")
		app.Contains(c.want(200, "GET /posts?limit=5&from=2000-01-05T09:30:00+01:00", nil).Raw, id)
		c.want(404, "GET /posts/"+id+"/analytics", nil)

		c.want(200, "DELETE /posts/"+id, nil)
		c.want(409, "DELETE /posts/"+id, nil)
		c.want(200, "POST /posts/"+id+"/resume", nil)
		c.want(409, "POST /posts/"+id+"/retry", nil)
		c.want(400, "DELETE /posts/"+id+"?hard=maybe", nil)
		c.want(200, "DELETE /posts/"+id+"?hard=true", nil)
		c.want(404, "GET /posts/"+id, nil)

		now := c.want(200, "POST /posts", apptest.TextPost(app.Practice(), "now", 0)).Get("event_id").Str
		draft := c.want(200, "POST /posts?draft=true", apptest.TextPost(app.Practice(), "draft", 0)).Get("scheduleId").Str
		batch := args{"posts": []args{apptest.TextPost(app.Practice(), "bulk now", 0), apptest.TextPost(app.Practice(), "bulk later", time.Hour)}}
		ids := c.want(200, "POST /posts/bulk", batch, "Idempotency-Key", "b").Get("results.#.scheduleId").Array()
		time.Sleep(20 * time.Minute)
		app.Contains(c.want(200, "POST /posts/bulk", batch, "Idempotency-Key", "b").Raw, `"duplicates":2`)
		for post, status := range map[string]string{now: "posted", draft: "draft", ids[0].Str: "posted", ids[1].Str: "scheduled"} {
			c.Expect(post, status)
		}
		for _, path := range []string{"/posts/" + now + "/analytics", "/analytics?days=7", "/content-history", "/usage", "/overview", "/connections?platform=practice", "/connections/" + app.Practice()} {
			c.want(200, "GET "+path, nil)
		}
		c.want(200, "POST /connections/"+app.Practice()+"/reauth", nil)
		c.want(400, "GET /connections/"+app.Practice()+"/boards", nil)
	})
}

func TestRefusalsHaveTheirStatusAndAreAudited(t *testing.T) {
	inBubble(t, func(t *testing.T, app *apptest.App, c client) {
		post := apptest.TextPost(app.Practice(), "no", 0)
		reader, stranger := client{app.Agent("--access", "read")}, client{&apptest.Agent{App: app}}
		before := len(app.AuditRows())
		for i, tt := range []struct {
			client client
			body   any
			status int
			code   string
		}{
			{stranger, post, 401, "unauthorized"},
			{reader, post, 403, "forbidden"},
			{c, post.With(args{"scheduled_at": ""}), 400, "validation_error"},
			{c, post.With(args{"scheduledAt": apptest.In(time.Hour)}), 400, "validation_error"},
			{c, post.With(args{"social_account_id": "nobody"}), 404, "not_found"},
			{c, "description=hello", 400, "validation_error"},
			{c, strings.Repeat("[", 99), 400, "validation_error"},
			{c, strings.Repeat(" ", 4<<20+1), 413, "too_large"},
		} {
			answer := tt.client.want(tt.status, "POST /posts", tt.body)
			if rows := app.AuditRows(); answer.Get("error.code").Str != tt.code || len(rows) != before+i+1 || rows[0].Transport != "rest" {
				t.Errorf("%s with %d audit rows, want %s with %d", answer.Raw, len(rows), tt.code, before+i+1)
			}
		}
		c.want(400, "POST /posts/bulk", args{"posts": []args{post.With(args{"scheduled_at": ""})}})
		c.want(404, "POST /webhooks", nil)
		if issues := c.want(400, "POST /posts", args{"platform": "x", "post_type": 3}).Get("error.details.issues.#").Int(); issues != 2 {
			t.Errorf("%d issues", issues)
		}
		if stored := app.CLI("posts", "list").Raw; strings.TrimSpace(stored) != "[]" {
			t.Errorf("stored %s", stored)
		}
	})
}

func TestTheMediaRoutes(t *testing.T) {
	inBubble(t, func(t *testing.T, app *apptest.App, c client) {
		photo := platformtest.JPEG(40, 30)
		tagged := bytes.Join([][]byte{photo[:2], []byte("\xff\xfe\x00\x0aat home."), photo[2:]}, nil)
		app.Internet.Serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(tagged) }))
		path := c.want(200, "POST /media/attach-from-url", args{"url": "https://files.example/a"}).Get("storage_path").Str
		link := c.want(200, "GET /media/"+path+"?expires_in_seconds=60", nil).Get("view_url").Str
		if served := app.Request(http.MethodGet, link, nil).Body.Bytes(); !bytes.Equal(served, photo) {
			t.Errorf("the link serves %d bytes, want the %d without the metadata", len(served), len(photo))
		}
		app.CLI("workspaces", "create", "other")
		client{app.Agent("--workspace", "other")}.want(404, "DELETE /media/"+path, nil)

		id := c.want(200, "POST /posts", apptest.TextPost(app.Practice(), "", time.Hour).With(args{"post_type": "image", "media_storage_path": path})).Get("scheduleId").Str
		app.Contains(c.want(200, "DELETE /media/"+path, nil).Raw, `"deleted":false`)
		c.want(200, "PATCH /posts/"+id, args{"media": []args{}, "description": "words"})
		app.Contains(c.want(200, "DELETE /media/"+path, nil).Raw, `"deleted":true`)
		c.want(404, "GET /media/"+path, nil)

		ticket := args{"filename": "a.jpg", "content_type": "image/jpeg", "size_bytes": 9}
		for range 20 {
			c.want(200, "POST /media/upload-url", ticket)
		}
		if wait := c.want(429, "POST /media/upload-url", ticket).Get("error.details.retry_after_seconds"); fmt.Sprint(wait) != "60" {
			t.Errorf("retry_after_seconds = %s", wait)
		}
	})
}

func TestAdviceNamesRoutesAndNotTools(t *testing.T) {
	app := apptest.New(t, apptest.Options{})
	key := "Bearer " + app.Agent().Key
	said := func(method, path, body string) string {
		return app.Request(method, "/api/v1"+path, strings.NewReader(body), "Authorization", key).Body.String()
	}
	app.Contains(said("GET", "/posts/nothing", ""), "Take an id from GET /posts.")
	app.Contains(said("GET", "/connections/nobody", ""), "from GET /connections.")
	past := `{"social_account_id": "` + app.Practice() + `", "platform": "practice", "post_type": "text", "description": "Hello",
		"scheduled_at": "1999-01-01T09:00:00Z"}`
	app.Contains(said("POST", "/posts", past), "or use POST /posts with no scheduled_at")
}

package web_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"postern/db"
	"postern/web"
)

// What a reviewer may reach, beside the open and the personal routes.
var (
	reviewersRead = []string{
		"GET /review", "GET /w/{workspace}", "GET /w/{workspace}/review", "GET /w/{workspace}/calendar", "GET /w/{workspace}/posts",
		"GET /w/{workspace}/posts/{id}", "GET /w/{workspace}/media/{file}",
	}
	reviewersSend = []string{
		"POST /w/{workspace}/review/approve", "POST /w/{workspace}/review/request-changes", "POST /w/{workspace}/review/reject",
		"POST /w/{workspace}/posts/{id}/approve",
	}
)

func TestAReviewerReachesNoOtherRoute(t *testing.T) {
	s := newSite(t)
	m := s.fillMonth("")
	reviewer := s.join("users", "invite", "client", "--role", "reviewer")
	// Each refusal adds an audit row.
	state := func() string {
		calls, _ := s.Store.Audit(db.AuditFilter{WorkspaceID: s.Workspace().ID, Limit: -1})
		return strings.Replace(s.state(), fmt.Sprint(calls), "", 1)
	}
	before := state()
	for _, pattern := range web.Patterns(s.pages) {
		isTheirOwn := slices.Contains(personalRoutes, pattern) && !strings.Contains(pattern, "/oauth/")
		switch {
		case slices.Contains(reviewersRead, pattern):
			reviewer.follow(m.aim(reviewer, pattern, "default")).is(http.StatusOK)
		case isTheirOwn, slices.Contains(openRoutes, pattern), slices.Contains(reviewersSend, pattern):
			continue
		default:
			m.aim(reviewer, pattern, "default").is(http.StatusForbidden)
		}
		if state() != before {
			t.Fatalf("%s changed something", pattern)
		}
	}

	// No page offers them what would be refused.
	offered := map[string]bool{}
	for _, path := range []string{"/review", "/calendar", "/posts", "/posts?author=operator", "/posts?view=cancelled",
		"/posts/" + m.draft, "/posts/" + m.posted, "/posts/" + m.failed, "/posts/" + m.unconfirmed} {
		shown := reviewer.get(home + path).is(http.StatusOK)
		for _, action := range regexp.MustCompile(` action="([^"?]+)`).FindAllStringSubmatch(shown.text(), -1) {
			if !regexp.MustCompile(`/(approve|request-changes|reject|signout|calendar)$`).MatchString(action[1]) {
				t.Errorf("%s has a form for %s", path, action[1])
			}
		}
		for _, link := range regexp.MustCompile(`href="(/w/[^"?#]+)`).FindAllStringSubmatch(shown.text(), -1) {
			offered[regexp.MustCompile(`[0-9a-f-]{36}`).ReplaceAllString(link[1], m.draft)] = true
		}
	}
	for path := range offered {
		reviewer.get(path).is(http.StatusOK)
	}
	if len(offered) != 5 {
		t.Errorf("the pages link to %v, want the home, Review, the calendar, the list and posts", offered)
	}
}

func TestARoleIsForOneWorkspaceAndANewReviewerLosesTheirKeys(t *testing.T) {
	s := newSite(t)
	s.CLI("workspaces", "create", "cafe")
	operator, member := s.operator(), s.join("users", "invite", "barista")
	s.CLI("users", "invite", "barista", "--existing", "--workspace", "cafe", "--role", "reviewer")
	member.get("/w/cafe/keys").is(http.StatusForbidden, "A reviewer")
	member.post(home+"/keys", "name", "theirs", "access", "publish").is(http.StatusOK)

	role := "/workspaces/" + s.Workspace().ID + "/role"
	operator.post(role, "member", "barista", "role", "owner").is(http.StatusBadRequest, "is not a role")
	operator.post(role, "member", "barista", "role", "reviewer").is(http.StatusOK, `That ended the key "theirs"`)
	member.get(home + "/keys").is(http.StatusForbidden)
	member.get(home).is(http.StatusOK, "No draft waits")
	if keys, _ := db.List[db.Key](s.Store.Reader, s.Workspace().ID); len(keys) != 1 || keys[0].Live() {
		t.Errorf("their keys are %+v", keys)
	}
	s.CLI("users", "role", "barista", "editor", "--workspace", "cafe")
	member.get("/w/cafe/keys").is(http.StatusOK)
	if got := s.CLI("users", "list").Get("1.roles").Raw; got != `{"cafe":"editor","default":"reviewer"}` {
		t.Errorf("their roles are %s", got)
	}
}

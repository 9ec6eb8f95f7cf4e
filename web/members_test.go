package web_test

import (
	"net/http"
	"testing"
	"time"

	"postern/internal/test/apptest"
	"postern/platforms/networks/bluesky/blueskytest"
	"postern/server"
)

func (b *browser) makeKey(workspace, name string) *apptest.Agent {
	b.T.Helper()
	key := b.post(workspace+"/keys", "name", name, "access", "publish").find(`<pre>(stp_mcp_\w+)`)
	return &apptest.Agent{App: b.App, Key: key, Path: server.MCPPath}
}

func TestAllThatAMemberSetUpEndsWithTheirRemoval(t *testing.T) {
	for name, remove := range map[string]func(s *site, operator *browser) (listed, said string){
		"command": func(s *site, _ *browser) (string, string) {
			output := s.Try("", "users", "remove", "editor")
			return output.Err, output.Out
		},
		"page": func(s *site, operator *browser) (string, string) {
			before := operator.get("/workspaces")
			return before.main(), operator.post(before.find(`action="(/workspaces/` + s.Workspace().ID + `/members/[^"]+/remove)"`)).main()
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			account, _ := s.Connect(blueskytest.Fixture())
			s.CLI("workspaces", "create", "mill")
			operator, member := s.operator(), s.join("users", "invite", "editor")
			s.Try("", "users", "invite", "editor", "--existing", "--workspace", "mill")
			theirs, elsewhere, operators := member.makeKey(home, "laptop"), member.makeKey("/w/mill", "tablet"), operator.makeKey(home, "desk")
			member.post(home+"/alerts", "kind", "ntfy", "url", "https://theirs.example/topic").is(http.StatusOK, "Added by editor")
			s.CLI("webhooks", "add", "https://ours.example/hook")
			post := theirs.Call("schedule_post", apptest.TextPost(s.Practice(), "Rye", time.Hour)).Get("scheduleId").Str
			again := apptest.Args{"social_account_id": account}
			reconnect := map[string]int{
				theirs.Call("request_account_reauth_link", again).Get("reauth_url").Str:    http.StatusGone,
				operators.Call("request_account_reauth_link", again).Get("reauth_url").Str: http.StatusOK,
			}
			unused := s.CLI("users", "link", "editor").Get("url").Str
			operator.get(home+"/keys").is(http.StatusOK, "Made by editor", "Made by operator")
			s.Contains(s.Try("", "keys", "list").Out, "MADE BY", "editor")
			s.Contains(s.Try("", "webhooks", "list").Out, "MADE BY", "editor", "operator")

			listed, said := remove(s, operator)
			s.Contains(listed, "laptop", "theirs.example", "unused link", "1 signed-in browser")
			s.Contains(said, "no longer a member", "1 post now waits for approval")
			theirs.Refused("list_connections", nil, "revoked")
			elsewhere.Call("list_connections", nil)
			operators.Expect(post, "draft")
			if left := s.CLI("webhooks", "list").Get("#.label").Raw; left != `["ours.example"]` {
				t.Errorf("the destinations are %s", left)
			}
			for link, status := range reconnect {
				s.stranger().get(link).is(status)
			}
			s.stranger().get(unused).is(http.StatusGone)
			member.get("/w/mill").is(http.StatusOK, "Sign in").lacks("Sign out")
		})
	}
}

func TestADestinationIsNotAddedByOneWhoWasRemovedMeanwhile(t *testing.T) {
	s := newSite(t)
	member := s.join("users", "invite", "editor")
	s.Internet.Serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		s.Try("", "users", "remove", "editor")
		_, _ = w.Write([]byte(`{"id":"1","type":1,"name":"Theirs","channel_id":"2","guild_id":"3"}`))
	}))
	member.post(home+"/alerts", "kind", "discord", "token", "https://discord.com/api/webhooks/1/token").is(http.StatusForbidden, "no longer a member")
	if hooks := s.CLI("webhooks", "list"); len(hooks.Array()) > 0 {
		t.Errorf("it was added: %s", hooks.Raw)
	}
}

func TestAnExistingPersonIsAddedOnlyOnPurpose(t *testing.T) {
	s := newSite(t)
	operator := s.operator()
	mill, cafe := s.CLI("workspaces", "create", "mill").Get("id").Str, s.CLI("workspaces", "create", "cafe").Get("id").Str
	link := s.CLI("users", "invite", "sam").Get("url").Str
	expectWorkspaces := func(want string) {
		t.Helper()
		if got := s.CLI("users", "list").Get("1.workspaces.#.name").Raw; got != want {
			t.Errorf("sam is in %s, want %s", got, want)
		}
	}

	s.Contains(s.Try("", "users", "invite", "SAM", "--workspace", "mill").Err, "already", "another name", "--existing")
	s.Contains(s.Try("", "users", "invite", "sam").Err, "already a member")
	s.Contains(s.Try("", "users", "invite", "pat", "--existing").Err, "There is no user")
	operator.post("/workspaces/"+cafe+"/members", "member."+cafe, "sam").is(http.StatusConflict, "another name").lacks("/join/", "--existing")
	expectWorkspaces(`["default"]`)

	if added := s.CLI("users", "invite", "sam", "--existing", "--workspace", mill); added.Get("url").Exists() {
		t.Errorf("a second link was made: %s", added.Raw)
	}
	operator.post("/workspaces/"+cafe+"/members", "existing", "sam").is(http.StatusOK, "now a member of cafe").lacks("/join/")
	expectWorkspaces(`["default","mill","cafe"]`)
	s.stranger().post(link, "password", password).is(http.StatusOK, "Sign out")
}

func TestThePageRevokesAKeyWithOrWithoutItsPosts(t *testing.T) {
	s := newSite(t)
	operator, agent := s.operator(), s.Agent()
	post := agent.Call("schedule_post", apptest.TextPost(s.Practice(), "Rye", time.Hour)).Get("scheduleId").Str
	action := func() string { return operator.get(home + "/keys").find(`action="([^"]+/revoke)"`) }
	operator.post(action(), "posts", "keep").is(http.StatusOK, "still go out")
	if status := s.stored(post).Status; status != "scheduled" {
		t.Errorf("the kept post is %s", status)
	}
	operator.post(action()).is(http.StatusOK, "1 post now waits for approval")
}

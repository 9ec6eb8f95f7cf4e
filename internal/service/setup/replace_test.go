package setup_test

import (
	"testing"
	"time"

	"postern/internal/test/apptest"
	"postern/server"
)

func TestAReplacedKeysPostsGoOnUntilItsSuccessorIsRevoked(t *testing.T) {
	h := newHome(t)
	path := h.cursor("{}", 0o600)
	h.CLI("setup", "cursor")
	first := &apptest.Agent{App: h.App, Key: h.entry(path).Get("env.POSTERN_KEY").Str, Path: server.MCPPath}
	post := first.Call("schedule_post", apptest.TextPost(h.Practice(), "Rye", time.Hour)).Get("scheduleId").Str

	h.CLI("setup", "cursor", "--access", "draft")
	third := h.CLI("setup", "cursor", "--access", "read").Get("key.id").Str
	reader := h.Agent()
	reader.Expect(post, "scheduled")
	h.CLI("keys", "revoke", third)
	reader.Expect(post, "draft")
}

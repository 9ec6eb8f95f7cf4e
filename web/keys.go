package web

import (
	"fmt"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/posts"
	"postern/internal/service/setup"
)

func (s *site) routeKeys() {
	keys := s.page(inWorkspace+"/keys", people, calls(app.ListKeys, nothing, showKeys))
	keys.form("", calls(app.CreateKey, keyRequest, func(v *visit, made app.MadeKey) error {
		return v.doneWith(v.Path(), notice{Text: "The key is made. Copy it now: it is not shown again.", Secret: made.Secret})
	}))
	keys.form("/{id}/revoke", calls(app.RevokeKey,
		func(v *visit) app.Revocation { return app.Revocation{Key: v.id(), KeepPosts: v.Chose("posts", "keep")} },
		func(v *visit, key posts.RevokedKey) error { return v.back("Revoked %s. %s", key.Name, key.Summary()) }))
}

type keysPage struct {
	Live, Ended []db.Key
	// AtWork has the keys whose posts or repeats will go out with no person's approval.
	AtWork map[string]bool
}

// Command adds Postern to Claude Code.
func (v *visit) Command(key string) string {
	return fmt.Sprintf(`claude mcp add --transport http postern %s --header "Authorization: Bearer %s"`, v.Endpoint(), key)
}

// Configuration is for the clients that read an mcp.json. Claude Code's entry names its transport, which some others need too.
func (v *visit) Configuration(key string) (string, error) {
	entry, err := setup.Sample("claude-code", v.Endpoint(), key)
	return strings.TrimSpace(entry), err
}

func showKeys(v *visit, keys []db.Key) (err error) {
	var page keysPage
	if page.AtWork, err = posts.AgentsAtWork(v.call.Reader, v.Workspace.ID); err != nil {
		return err
	}
	for _, key := range slices.Backward(keys) {
		if key.Live() {
			page.Live = append(page.Live, key)
		} else if page.AtWork[key.ID] || len(page.Ended) < pageRows {
			page.Ended = append(page.Ended, key)
		}
	}
	return v.render("keys", page)
}

// agentLimits reads the fields that the forms of a key and of a grant share.
func (v *visit) agentLimits() app.AgentLimits {
	return app.AgentLimits{Access: v.Field("access"), Accounts: v.r.Form["account"]}
}

func keyRequest(v *visit) app.KeyRequest {
	return app.KeyRequest{Name: v.Field("name"), AgentLimits: v.agentLimits(), Lifetime: app.Nullable(v.Field("expires"))}
}

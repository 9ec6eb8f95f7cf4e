package web

import (
	"fmt"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/posts"
	"postern/internal/service/setup"
	"postern/server"
)

func (s *site) routeKeys() {
	s.page(inWorkspace+"/keys", people, s.showKeys)
	s.form(inWorkspace+"/keys", people, s.createKey, s.showKeys)
	s.form(inWorkspace+"/keys/{id}/revoke", people, s.revokeKey, s.showKeys)
}

type keysPage struct {
	Live, Ended []keyRow
	Accounts    []accountView
	Endpoint    string
}

type keyRow struct {
	db.Key
	Only []accountView
	// AtWork means that it has posts or repeats that will go out with no person's approval.
	AtWork bool
}

// Command adds Postern to Claude Code.
func (p keysPage) Command(key string) string {
	return fmt.Sprintf(`claude mcp add --transport http postern %s --header "Authorization: Bearer %s"`, p.Endpoint, key)
}

// Configuration is for the clients that read an mcp.json. Claude Code's entry names its transport, which some others need too.
func (p keysPage) Configuration(key string) (string, error) {
	entry, err := setup.Sample("claude-code", p.Endpoint, key)
	return strings.TrimSpace(entry), err
}

func (s *site) showKeys(v *visit) error {
	keys, err := app.ListKeys.Do(v.r.Context(), v.call, app.None{})
	if err != nil {
		return err
	}
	atWork, err := posts.AgentsAtWork(s.Store.Reader, v.Workspace.ID)
	if err != nil {
		return err
	}
	page := keysPage{Endpoint: v.Address() + server.MCPPath}
	for _, key := range slices.Backward(keys) {
		row := keyRow{Key: key, AtWork: atWork[key.ID]}
		if row.Only, err = v.accountsOf(key); err != nil {
			return err
		}
		if key.Live() {
			page.Live = append(page.Live, row)
		} else if row.AtWork || len(page.Ended) < pageRows {
			page.Ended = append(page.Ended, row)
		}
	}
	if page.Accounts, err = v.accounts(); err != nil {
		return err
	}
	return v.render("keys", page)
}

// agentLimits reads the fields that the forms of a key and of a grant share.
func (v *visit) agentLimits() app.AgentLimits {
	return app.AgentLimits{Access: v.Field("access"), Accounts: v.r.Form["account"]}
}

// accountsOf shows the accounts that a key or a grant is limited to.
func (v *visit) accountsOf(key db.Key) (only []accountView, err error) {
	for _, id := range key.Accounts {
		account, err := v.account(id)
		if err != nil {
			return nil, err
		}
		only = append(only, account)
	}
	return only, nil
}

func (s *site) createKey(v *visit) error {
	request := app.KeyRequest{Name: v.Field("name"), AgentLimits: v.agentLimits()}
	if lifetime := v.Field("expires"); lifetime != "" {
		request.Lifetime = &lifetime
	}
	made, err := app.CreateKey.Do(v.r.Context(), v.call, request)
	if err != nil {
		return err
	}
	return v.doneWith(v.Base()+"/keys", notice{Text: "The key is made. Copy it now: it is not shown again.", Secret: made.Secret})
}

func (s *site) revokeKey(v *visit) error {
	revoked, err := app.RevokeKey.Do(v.r.Context(), v.call, app.Revocation{Key: v.r.PathValue("id"), KeepPosts: v.Chose("posts", "keep")})
	if err != nil {
		return err
	}
	return v.done(v.Base()+"/keys", fmt.Sprintf("Revoked %s. %s", revoked.Name, revoked.Summary()))
}

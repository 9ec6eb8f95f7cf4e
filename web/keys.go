package web

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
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
	client, unknown := setup.Find("claude-code")
	endpoint, err := url.Parse(p.Endpoint)
	if err := cmp.Or(unknown, err); err != nil {
		return "", err
	}
	entry, err := setup.Request{Client: client, URL: endpoint}.Sample(key)
	return strings.TrimSpace(entry), err
}

func (s *site) showKeys(v *visit) error {
	keys, err := s.Store.Keys(v.Workspace.ID)
	if err != nil {
		return err
	}
	atWork, err := posts.AgentsAtWork(s.Store.Reader, v.Workspace.ID)
	if err != nil {
		return err
	}
	page := keysPage{Endpoint: v.Address() + server.MCPPath}
	for _, key := range slices.Backward(keys) {
		row := keyRow{Key: key, Only: make([]accountView, len(key.Accounts)), AtWork: atWork[key.ID]}
		for i, id := range key.Accounts {
			if row.Only[i], err = v.account(id); err != nil {
				return err
			}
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

func (v *visit) keyRequest() (request access.KeyRequest, err error) {
	request.Name = v.Field("name")
	if request.Level, err = access.ParseLevel(v.Field("access")); err != nil {
		return request, err
	}
	if v.Field("expires") != "" {
		if request.Lifetime, err = duration.Parse(v.Field("expires")); err != nil {
			return request, err
		}
	}
	for _, id := range v.r.Form["account"] {
		account, err := accounts.Get(v.site.Store.Reader, v.Scope(), id)
		if err != nil {
			return request, fault.New(fault.Invalid, "One of those accounts is no longer connected. Choose again.")
		}
		request.Accounts = append(request.Accounts, account.ID)
	}
	return request, nil
}

func (s *site) createKey(v *visit) error {
	request, err := v.keyRequest()
	if err != nil {
		return err
	}
	made, err := app.CreateKey.Do(v.r.Context(), v.call, request)
	if err != nil {
		return err
	}
	return v.doneWith(v.Base()+"/keys", notice{Text: "The key is made. Copy it now: it is not shown again.", Secret: made.Secret})
}

func (s *site) revokeKey(v *visit) error {
	var revoked posts.RevokedKey
	err := v.change("revoke_key", subject{ID: v.r.PathValue("id")}, func(tx *db.Tx) (err error) {
		revoked, err = s.Posts.RevokeKey(tx, v.Workspace.ID, v.r.PathValue("id"), v.Chose("posts", "keep"))
		return err
	})
	if err != nil {
		return err
	}
	return v.done(v.Base()+"/keys", fmt.Sprintf("Revoked %s. %s", revoked.Name, revoked.Summary()))
}

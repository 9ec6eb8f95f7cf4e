package doctor

import (
	"fmt"
	"strconv"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/alerts"
	"postern/internal/service/posts"
)

func (e *exam) eachWorkspace(check func(db.Workspace) error) error {
	workspaces, err := e.Store.Workspaces()
	if err != nil {
		return err
	}
	for _, workspace := range workspaces {
		if err := check(workspace); err != nil {
			return err
		}
	}
	return nil
}

func (e *exam) posts() (string, error) {
	return "None is failed, unconfirmed or stuck.", e.eachWorkspace(func(workspace db.Workspace) error {
		operator, err := e.Callers.Local(workspace.ID, access.Person)
		if err != nil {
			return err
		}
		needs, err := e.Posts.Attention(operator, access.AudienceIn(workspace, phrase.Terminal))
		if err != nil {
			return err
		}
		command := func(arguments string) string { return alerts.Command(e.Store.Reader, workspace.ID, arguments) }
		e.foundPosts(workspace, "failed", needs.Failed,
			fmt.Sprintf("Run %s, and then posts retry or posts dismiss for each.", command("posts list --status failed")))
		e.foundPosts(workspace, "unconfirmed", needs.Unconfirmed,
			fmt.Sprintf("Run %s, look at their accounts, and run posts settle for each.", command("posts list --status unconfirmed")))
		e.foundPosts(workspace, "stuck", needs.Stuck,
			fmt.Sprintf("Mend the cause, or run %s and then posts cancel or posts dismiss.", command("posts list --status scheduled,processing")))
		return nil
	})
}

func (e *exam) foundPosts(workspace db.Workspace, kind string, group posts.Group, fix string) {
	if len(group.Posts) == 0 {
		return
	}
	count := strconv.Itoa(group.Count)
	if group.Count == posts.MaxCounted {
		count += " or more"
	}
	example := &group.Posts[0]
	e.found(Warning, fix, "Posts in %q that are %s: %s. Post %s: %s", workspace.Name, kind, count, example.ID, example.Error)
}

func (e *exam) alerts() (string, error) {
	return "Someone is told when a post is in trouble.", e.eachWorkspace(func(workspace db.Workspace) error {
		add := "Run: " + alerts.Command(e.Store.Reader, workspace.ID, advice.AddWebhook.Command)
		connected, err := e.Store.Accounts(db.Scope{WorkspaceID: workspace.ID})
		if err != nil {
			return err
		}
		unreported, err := alerts.Unreported(e.Store.Reader, workspace.ID)
		if err != nil {
			return err
		}
		if unreported != "" && len(connected) > 0 {
			e.found(Warning, add, "In %q: %s", workspace.Name, unreported)
		}
		tenantsUnreported, err := alerts.TenantsUnreported(e.Store.Reader, workspace)
		if err != nil {
			return err
		}
		if tenantsUnreported {
			e.found(Warning, add, "Nobody would be told of a tenant whose API is failing: no webhook of the operator's takes that.")
		}
		webhooks, err := e.Store.Webhooks(workspace.ID)
		for _, webhook := range webhooks {
			if webhook.FailingSince != 0 {
				fix := "Mend it, and run: " + alerts.Command(e.Store.Reader, workspace.ID, "webhooks test "+webhook.ID)
				e.found(Warning, fix, "Alerts do not reach %s. %s", alerts.Describe(webhook), webhook.LastError)
			}
		}
		return err
	})
}

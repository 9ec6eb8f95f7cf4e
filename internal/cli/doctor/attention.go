package doctor

import (
	"strconv"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/phrase"
	"postern/internal/lib/when"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
	"postern/internal/service/alerts"
	"postern/internal/service/posts"
)

func (e *exam) posts(workspace db.Workspace) error {
	operator, err := e.Callers.Local(workspace.ID, access.Person)
	if err != nil {
		return err
	}
	needs, err := e.Posts.Attention(operator, access.AudienceIn(workspace, phrase.Terminal))
	if err != nil {
		return err
	}
	found := func(kind string, group posts.Group, fix string) {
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
	list := func(statuses string) string { return e.command(workspace, "posts list --status "+statuses) }
	found("failed", needs.Failed, "Run "+list("failed")+", and then posts retry or posts dismiss for each.")
	found("unconfirmed", needs.Unconfirmed,
		"Run "+list("unconfirmed")+", look at their accounts, and run posts settle for each.")
	found("stuck", needs.Stuck,
		"Mend the cause, or run "+list("scheduled,processing")+" and then posts cancel or posts dismiss.")
	return nil
}

func (e *exam) alerts(workspace db.Workspace) error {
	add := "Run: " + e.command(workspace, advice.AddWebhook.Command)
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
	failing, err := alerts.Failing(e.Store.Reader, workspace.ID)
	for _, webhook := range failing {
		e.found(Warning, "Mend it, and run: "+e.command(workspace, "webhooks test "+webhook.ID), "%s", alerts.SayFailing(webhook))
	}
	return err
}

// zones finds stored zones that would be refused as new input, such as EST, which has no summer time.
func (e *exam) zones(workspace db.Workspace) error {
	check := func(zone, owner, command string) {
		if _, err := when.Zone(zone, nil); err != nil {
			e.found(Warning, "Run: "+e.command(workspace, command), "The zone of %s: %v", owner, err)
		}
	}
	values, err := e.Settings.For(e.Store.Reader, workspace.ID)
	if err != nil {
		return err
	}
	if values.Zone != nil {
		check(values.Zone.String(), "the workspace "+workspace.Name, "settings set timezone REGION")
	}
	scope := db.Scope{WorkspaceID: workspace.ID}
	repeats, err := e.Store.Repeats(scope)
	if err != nil {
		return err
	}
	for _, repeat := range repeats {
		check(repeat.Zone, "a repeat that must be made again", "repeats stop "+repeat.ID)
	}
	all, err := e.Store.Accounts(scope)
	if err != nil {
		return err
	}
	for _, account := range all {
		slots, err := posts.SlotsOf(e.Store.Reader, account.ID)
		if err != nil {
			return err
		}
		if slots.Zone != nil {
			check(slots.Zone.String(), "the slots of "+accounts.Describe(account), "slots set "+account.ID+" TIMES --timezone REGION")
		}
	}
	return nil
}

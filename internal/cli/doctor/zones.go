package doctor

import (
	"postern/db"
	"postern/internal/lib/when"
	"postern/internal/service/accounts"
	"postern/internal/service/alerts"
	"postern/internal/service/posts"
)

// zones finds stored zones that would be refused as new input, such as EST, which has no summer time.
func (e *exam) zones() (string, error) {
	workspaces, err := e.Store.Workspaces()
	if err != nil {
		return "", err
	}
	for _, workspace := range workspaces {
		if err := e.zonesOf(workspace); err != nil {
			return "", err
		}
	}
	return "Every zone is a region or UTC.", nil
}

func (e *exam) zonesOf(workspace db.Workspace) error {
	check := func(zone, owner, command string) {
		if _, err := when.Zone(zone, nil); err != nil {
			e.found(Warning, "Run: "+alerts.Command(e.Store.Reader, workspace.ID, command), "The zone of %s: %v", owner, err)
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

package web

import (
	"fmt"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/service/access"
	"postern/internal/service/users"
)

func (s *site) routeWorkspaces() {
	s.page("/workspaces", operators, s.showWorkspaces)
	s.form("/workspaces", operators, s.createWorkspace, s.showWorkspaces)
	s.form("/workspaces/{workspace}/plan", operators, s.setPlan, s.showWorkspaces)
	s.form("/workspaces/{workspace}/members", operators, s.invite, s.showWorkspaces)
	s.form("/workspaces/{workspace}/members/{id}/link", operators, s.linkMember, s.showWorkspaces)
	s.form("/workspaces/{workspace}/members/{id}/remove", operators, s.removeMember, s.showWorkspaces)
}

type workspaceRow struct {
	db.Workspace
	Members []memberRow
	// Others are the people who could be added.
	Others []users.Listed
}

type memberRow struct {
	users.Listed
	// Ends lists what their removal would end.
	Ends string
}

func (s *site) workspaceRow(workspace db.Workspace, everyone []users.Listed) (workspaceRow, error) {
	row := workspaceRow{Workspace: workspace}
	for _, user := range everyone {
		switch {
		case user.Operator:
		case slices.Contains(user.Workspaces, workspace):
			removal, err := users.PlanRemoval(s.Store.Reader, user.Name, workspace)
			if err != nil {
				return row, err
			}
			member := memberRow{Listed: user}
			if ends := removal.Ends(); len(ends) > 0 {
				member.Ends = "This ends " + strings.Join(ends, "; ") + "."
			}
			row.Members = append(row.Members, member)
		default:
			row.Others = append(row.Others, user)
		}
	}
	return row, nil
}

func (s *site) showWorkspaces(v *visit) error {
	everyone, err := users.List(s.Store.Reader)
	if err != nil {
		return err
	}
	page := struct {
		Rows  []workspaceRow
		Plans []access.Plan
	}{Plans: access.Plans}
	for _, workspace := range v.Workspaces {
		row, err := s.workspaceRow(workspace, everyone)
		if err != nil {
			return err
		}
		page.Rows = append(page.Rows, row)
	}
	return v.render("workspaces", page)
}

func (s *site) createWorkspace(v *visit) error {
	name := strings.TrimSpace(v.Field("name"))
	err := v.outside().change("create_workspace", subject{Name: name}, func(tx *db.Tx) error {
		_, err := access.CreateWorkspace(tx, name, access.DefaultPlan)
		return err
	})
	if err != nil {
		return err
	}
	return v.done("/workspaces", fmt.Sprintf("Made the workspace %s.", name))
}

func (s *site) setPlan(v *visit) error {
	err := v.change("set_plan", subject{Name: v.Field("plan")}, func(tx *db.Tx) error {
		_, err := access.SetPlan(tx, v.Workspace, v.Field("plan"))
		return err
	})
	if err != nil {
		return err
	}
	return v.done("/workspaces", fmt.Sprintf("%s is on the %s plan.", v.Workspace.Name, v.Field("plan")))
}

func (s *site) invite(v *visit) error {
	if existing := v.Field("existing"); existing != "" {
		return v.addExisting(existing)
	}
	name := v.Field("member." + v.Workspace.ID)
	return v.issueLink("invite_member", name, func(tx *db.Tx) (string, error) { return users.Invite(tx, name, v.Workspace) })
}

func (v *visit) addExisting(name string) error {
	err := v.change("add_member", subject{Name: name}, func(tx *db.Tx) error { return users.AddExisting(tx, name, v.Workspace) })
	if err != nil {
		return err
	}
	return v.done("/workspaces", fmt.Sprintf("%s is now a member of %s, and signs in as before.", name, v.Workspace.Name))
}

func (v *visit) member() (db.User, error) {
	user, err := v.site.Store.User(v.r.PathValue("id"))
	return user, orNoPage(err)
}

func (s *site) linkMember(v *visit) error {
	user, err := v.member()
	if err != nil {
		return err
	}
	return v.issueLink("link_member", user.Name, func(tx *db.Tx) (string, error) { return users.NewLink(tx, user.Name) })
}

func (v *visit) issueLink(action, name string, issue func(*db.Tx) (string, error)) error {
	var path string
	if err := v.change(action, subject{Name: name}, func(tx *db.Tx) (err error) { path, err = issue(tx); return err }); err != nil {
		return err
	}
	return v.doneWith("/workspaces", notice{
		Text: fmt.Sprintf("Give this link to %s. It sets their password, once, within %s.", name, duration.Format(users.LinkLifetime)), Secret: v.Address() + path,
	})
}

func (s *site) removeMember(v *visit) error {
	user, err := v.member()
	if err != nil {
		return err
	}
	var removed users.Removed
	err = v.change("remove_member", subject{Name: user.Name}, func(tx *db.Tx) (err error) {
		removed, err = users.Remove(tx, s.Posts, user.Name, v.Workspace)
		return err
	})
	if err != nil {
		return err
	}
	return v.done("/workspaces", fmt.Sprintf("%s is no longer a member of %s. %s", user.Name, v.Workspace.Name, removed.Summary()))
}

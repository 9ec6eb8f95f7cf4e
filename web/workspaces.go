package web

import (
	"fmt"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/app"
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
	everyone, err := app.ListUsers.Do(v.r.Context(), v.call, app.None{})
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
	request := app.NewWorkspace{Name: strings.TrimSpace(v.Field("name")), Plan: access.DefaultPlan}
	made, err := app.CreateWorkspace.Do(v.r.Context(), v.call, request)
	if err != nil {
		return err
	}
	return v.done("/workspaces", fmt.Sprintf("Made the workspace %s.", made.Name))
}

func (s *site) setPlan(v *visit) error {
	workspace, err := app.SetPlan.Do(v.r.Context(), v.call, v.Field("plan"))
	if err != nil {
		return err
	}
	return v.done("/workspaces", fmt.Sprintf("%s is on the %s plan.", workspace.Name, workspace.Plan))
}

func (s *site) invite(v *visit) error {
	if v.Field("existing") == "" {
		return v.showLink(app.InviteMember.Do(v.r.Context(), v.call, v.Field("member."+v.Workspace.ID)))
	}
	added, err := app.AddMember.Do(v.r.Context(), v.call, v.Field("existing"))
	if err != nil {
		return err
	}
	return v.done("/workspaces", fmt.Sprintf("%s is now a member of %s, and signs in as before.", added.Name, v.Workspace.Name))
}

func (s *site) linkMember(v *visit) error {
	user, err := s.Store.User(v.r.PathValue("id"))
	if err != nil {
		return orNoPage(err)
	}
	return v.showLink(app.LinkUser.Do(v.r.Context(), v.call, user.Name))
}

func (v *visit) showLink(link app.UserLink, err error) error {
	if err != nil {
		return err
	}
	text := fmt.Sprintf("Give this link to %s. It sets their password, once, within %s.", link.Name, duration.Format(users.LinkLifetime))
	return v.doneWith("/workspaces", notice{Text: text, Secret: link.URL})
}

func (s *site) removeMember(v *visit) error {
	user, err := s.Store.User(v.r.PathValue("id"))
	if err != nil {
		return orNoPage(err)
	}
	removed, err := app.RemoveMember.Do(v.r.Context(), v.call, user.Name)
	if err != nil {
		return err
	}
	return v.done("/workspaces", fmt.Sprintf("%s is no longer a member of %s. %s", user.Name, v.Workspace.Name, removed.Summary()))
}

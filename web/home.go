package web

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"postern/db"
	"postern/internal/service/alerts"
	"postern/internal/service/folder"
	"postern/internal/service/posts"
	"postern/platforms/networks/practice"
	"postern/server/scheduler"
)

func (s *site) routeHome() {
	s.page("/{$}", people, func(v *visit) error { return v.done(v.Base(), "") })
	s.page(inWorkspace, people, s.showHome)
	s.form(inWorkspace+"/dismiss", people, s.dismissFailed, s.showHome)
}

const (
	homeRows = 5
	// A post that nothing keeps back and that is this late shows a publisher in trouble.
	overdue = time.Minute
)

type homePage struct {
	Steps     firstSteps
	Waiting   []waitingPosts
	Reconnect []accountView
	Next      []postRow
	Sent      []postRow
	// Publisher is running, stopped or behind.
	Publisher string
	AllPaused bool
	// Unheard says of what nobody would be told.
	Unheard string
}

type firstSteps struct{ Zone, Post, Account, Agent bool }

// Left reports whether any step remains.
func (f firstSteps) Left() bool { return !f.Zone || !f.Post || !f.Account || !f.Agent }

// waitingPosts are those that need a person for one reason.
type waitingPosts struct {
	Title string
	View  db.Status
	Count int
	Posts []postRow
}

func (s *site) showHome(v *visit) error {
	page := homePage{AllPaused: s.Settings.Latest().Paused}
	accounts, err := v.accounts()
	if err != nil {
		return err
	}
	if page.Steps, err = s.firstSteps(v, accounts); err != nil {
		return err
	}
	if err := s.fillAttention(v, &page); err != nil {
		return err
	}
	if page.Unheard, err = alerts.Unheard(s.Store.Reader, v.Workspace.ID); err != nil {
		return err
	}
	if page.Next, _, err = v.findPosts(db.PostSearch{Statuses: []db.Status{db.Scheduled, db.Processing}, Limit: homeRows}); err != nil {
		return err
	}
	if page.Sent, _, err = v.findPosts(db.PostSearch{Statuses: []db.Status{db.Posted, db.HandedOver}, NewestFirst: true, Limit: homeRows}); err != nil {
		return err
	}
	if page.Publisher, err = s.publisherState(v, page.Next); err != nil {
		return err
	}
	return v.render("home", page)
}

func (s *site) firstSteps(v *visit, accounts []accountView) (firstSteps, error) {
	some, _, postsErr := v.findPosts(db.PostSearch{Statuses: db.Statuses, Limit: 1})
	keys, keysErr := s.Store.Credentials(v.Workspace.ID)
	sessions, sessionsErr := s.Store.Sessions(v.Workspace.ID, pageRows)
	return firstSteps{
		Zone: v.Settings.Zone != nil, Post: len(some) > 0,
		Account: slices.ContainsFunc(accounts, func(a accountView) bool { return a.Network != practice.Network.Name }),
		Agent:   len(keys) > 0 || slices.ContainsFunc(sessions, func(s db.Session) bool { return s.Transport == "http" || s.Transport == "stdio" }),
	}, errors.Join(postsErr, keysErr, sessionsErr)
}

func (s *site) fillAttention(v *visit, page *homePage) error {
	needs, err := s.Posts.Attention(v.Caller)
	if err != nil {
		return err
	}
	for _, account := range needs.Reconnect {
		page.Reconnect = append(page.Reconnect, s.viewAccount(account))
	}
	add := func(title string, view db.Status, group posts.Group) {
		waiting := waitingPosts{Title: title, View: view, Count: group.Count}
		for i := range group.Posts {
			post := &group.Posts[i]
			row := v.row(post.Found(), s.viewAccount(group.Accounts[post.AccountID]))
			row.Stuck = view == db.Scheduled
			waiting.Posts = append(waiting.Posts, row)
		}
		if group.Count > 0 {
			page.Waiting = append(page.Waiting, waiting)
		}
	}
	add("May have gone out", db.Unconfirmed, needs.Unconfirmed)
	add("Failed", db.Failed, needs.Failed)
	add("Stuck", db.Scheduled, needs.Stuck)
	add("Drafts to approve", db.Draft, needs.Drafts)
	return nil
}

func (s *site) dismissFailed(v *visit) error {
	var dismissed scheduler.Dismissed
	if err := v.do("dismiss_failed_posts", struct{}{}, &dismissed); err != nil {
		return err
	}
	return v.done(v.Base(), fmt.Sprintf("Failed posts dismissed: %d. They are still under Posts.", dismissed.Count))
}

func (s *site) publisherState(v *visit, next []postRow) (string, error) {
	probe := s.FileLock(folder.PublisherLock)
	free, err := probe.TryRLock()
	if err := errors.Join(err, probe.Unlock()); err != nil || free {
		return "stopped", err
	}
	for _, row := range next {
		post, err := posts.Get(s.Store.Reader, v.Scope(), row.ID)
		if err != nil || post.Status != db.Scheduled || max(post.ScheduledAt, post.NextAt).Add(overdue) > db.Now() {
			continue
		}
		if obstacle, err := s.Posts.Obstacle(s.Store.Reader, &post); obstacle == nil {
			return "behind", err
		}
	}
	return "running", nil
}

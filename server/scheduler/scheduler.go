// Package scheduler declares the scheduler's tools and prompts.
package scheduler

import (
	"postern/db"
	"postern/internal/app"
	"postern/server/tool"
)

// Instructions are what a client is told on connecting.
const Instructions = `Postern schedules and publishes social posts. Start with get_overview (date, time zone, limits) and list_connections (account ids, and what each account accepts). ` +
	`Attach files first, then pass their storage_path. check_post tries a post without storing it. ` +
	`A post goes out once: if a call's answer is lost, repeat the same call. Never work around an unconfirmed post; a person settles it.`

type scheduler struct {
	*app.App
	choices map[string][]string
}

func newScheduler(c *app.App) *scheduler {
	postable := c.Networks.TakingPosts()
	return &scheduler{App: c, choices: map[string][]string{"platform": postable.Names(), "status": db.StatusNames()}}
}

// Tools lists what agents can call. With a mediaDir, files below it can be attached too.
func Tools(c *app.App, mediaDir string) []*tool.Tool {
	s := newScheduler(c)
	tools := []*tool.Tool{
		s.getOverview(), s.listConnections(), s.listPinterestBoards(), s.requestAccountReauthLink(),
		s.listScheduledPosts(), s.getPost(), s.listContentHistory(), s.getAccountAnalytics(), s.listBillingSummary(),
		s.generatePostDraft(), s.checkPost(), s.schedulePost(), s.postNow(), s.bulkSchedule(), s.bulkPostNow(),
		s.updatePost(), s.reschedulePosts(), s.cancelPosts(), s.resumePosts(), s.retryPosts(), s.deletePosts(),
		s.listRepeats(), s.stopRepeat(), s.attachMediaFromURL(), s.requestUploadURL(),
	}
	if mediaDir != "" {
		tools = append(tools, s.attachMediaFromFile(mediaDir))
	}
	return tools
}

package cli

import (
	"cmp"
	"fmt"

	"github.com/dustin/go-humanize/english"
	"github.com/urfave/cli/v2"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/internal/lib/plaintext"
	"postern/internal/service/accounts"
	"postern/internal/service/alerts"
	"postern/internal/service/posts"
)

func (p Process) status() *cli.Command {
	return p.command(command{
		name: "status", about: "show whether posts are going out, what is next, and what needs you", example: "postern status", run: showStatus,
	})
}

func showStatus(i *invocation) error {
	if i.Bool("json") {
		overview, err := do(i, app.GetOverview, app.None{})
		if err != nil {
			return err
		}
		return i.printJSON(overview)
	}
	needs, err := do(i, app.GetNeeds, app.NeedsQuery{Elsewhere: true})
	if err != nil {
		return err
	}
	const shown = 5
	next, err := do(i, app.ListPosts, posts.Query{Statuses: []db.Status{db.Scheduled, db.Processing}, Limit: shown})
	if err != nil {
		return err
	}
	i.say("Workspace %s, %s. %s", i.operator.Workspace.Name, i.clock(db.Now()), i.publishing(needs.Publisher))
	if len(next.Posts) == 0 {
		i.say("\nNothing is scheduled.")
	}
	i.sayPosts("Next", next)
	for _, webhook := range needs.FailingWebhooks {
		i.say("\n%s\nMend it, and run: %s", alerts.SayFailing(webhook), i.commandHere("webhooks test "+webhook.ID))
	}
	if !i.sayNeeds(needs.Attention) && len(needs.Elsewhere) == 0 && len(needs.FailingWebhooks) == 0 {
		i.say("\nNothing needs you.")
	}
	i.sayElsewhere(needs.Elsewhere)
	if needs.NoAlerts != "" {
		i.say("\n%s %s", needs.NoAlerts, advice.AddWebhook.For(i.call.Audience))
	}
	return nil
}

func (i *invocation) sayElsewhere(elsewhere []app.WaitingIn) {
	if len(elsewhere) > 0 {
		i.say("\nIn other workspaces (postern status --workspace NAME):")
	}
	for _, waiting := range elsewhere {
		i.say("  %s: %s", waiting.Workspace.Name, waiting.What)
	}
}

func (i *invocation) publishing(state posts.PublisherState) string {
	switch {
	case i.operator.Settings.Paused:
		return i.operator.Settings.WhyPaused().For(i.call.Audience)
	case state == posts.PublisherStopped:
		return "Nothing goes out until postern serve runs."
	case state == posts.PublisherBehind:
		return "Posts are not going out on time. To see why: postern doctor"
	}
	return "Posts are going out."
}

// sayNeeds reports whether there were any.
func (i *invocation) sayNeeds(needs posts.Attention) (found bool) {
	for _, group := range []struct {
		posts.Group
		name, command string
	}{
		{needs.Drafts, "draft", "approve ID"},
		{needs.Failed, "failed post", "retry ID"},
		{needs.Unconfirmed, "unconfirmed post", "settle ID posted|again|failed"},
		{needs.Stuck, "stuck post", "show ID"},
	} {
		i.sayPosts(fmt.Sprintf("%s (%s)", english.Plural(group.Count, group.name, ""), i.commandHere("posts "+group.command)), group.Page)
		found = found || group.Count > 0
	}
	if needs.Amendments > 0 {
		i.say("\nEdits and take-downs to approve: %d. To read them: %s", needs.Amendments, i.commandHere("amendments list"))
	}
	for _, account := range needs.Reconnect {
		i.say("\n%s", accounts.NeedsReconnect(account).For(i.call.Audience))
	}
	return found || needs.Amendments > 0 || len(needs.Reconnect) > 0
}

func (i *invocation) sayPosts(heading string, page *posts.Page) {
	if len(page.Posts) > 0 {
		i.say("\n%s:", heading)
	}
	oneLine := func(text string, most int) string { return plaintext.OneLine(fault.Clip(text, most)) }
	for at := range page.Posts {
		post := &page.Posts[at]
		i.say("  %s  %s  %s  %s", short(post.ID), cmp.Or(i.clock(post.ScheduledAt), "no time"),
			accounts.Describe(page.Accounts[post.AccountID]), oneLine(cmp.Or(post.Text, "("+post.Kind()+")"), maxCellWidth))
		if post.Error != "" {
			i.say("    %s", oneLine(post.Error, 200))
		}
	}
}

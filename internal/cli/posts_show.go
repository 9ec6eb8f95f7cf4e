package cli

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/accounts"
	"postern/internal/service/posts"
)

func postFilters() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "status", Usage: "only these `statuses`, separated by commas"},
		&cli.StringFlag{Name: "account", Usage: "only this `account`"},
		&cli.StringFlag{Name: "batch", Usage: "only the batch or import of this `id`"},
		&cli.StringFlag{Name: "author", Usage: "only those made by the key or person of this `name`"},
		&cli.StringFlag{Name: "from", Usage: "only from this date or `time`"},
		&cli.StringFlag{Name: "to", Usage: "only up to this date or `time`"},
		&cli.IntFlag{Name: "limit", Usage: "at most this `many`", DefaultText: "all"},
	}
}

func (i *invocation) filteredPosts() (*posts.Page, error) {
	query := posts.Query{
		BatchID: i.String("batch"), Author: i.String("author"), From: i.String("from"), To: i.String("to"), Limit: i.Int("limit"),
	}
	if i.IsSet("account") {
		account, err := accounts.Choose(i.app.Store.Reader, i.operator.Scope(), i.String("account"))
		if err != nil {
			return nil, err
		}
		query.AccountID = account.ID
	}
	for _, status := range splitList(strings.ToLower(i.String("status"))) {
		query.Statuses = append(query.Statuses, db.Status(status))
	}
	return app.ListPosts.Do(i.ctx(), i.call, query)
}

func listPosts(i *invocation) error {
	page, err := i.filteredPosts()
	if err != nil {
		return err
	}
	none := fmt.Sprintf("No posts were found in the workspace %q.", i.operator.Workspace.Name)
	return table(i, app.ShowPage(page), none, "ID,TIME,STATUS,ACCOUNT,TEXT", func(post app.Listed) []string {
		if post.AwaitingApproval {
			post.Status = "draft, to approve"
		}
		account := accounts.Describe(page.Accounts[post.Account.ID])
		return []string{post.ID, i.clock(post.ScheduledAt), string(post.Status), account, cmp.Or(post.Description, "("+post.MediaType+")")}
	})
}

func showPost(i *invocation) error {
	post, err := i.readPost(i.Args().First())
	if err != nil {
		return err
	}
	text := i.describe(post)
	if post.Status == db.Draft {
		text += "\n\nTo let exactly this go out: " + i.commandHere(fmt.Sprintf("posts approve %s --revision %d", post.ID, post.Revision))
	}
	return i.result(post, "%s", text)
}

// describe writes out all that would be published, so that approving it hides nothing.
func (i *invocation) describe(post app.Post) string {
	var lines []string
	add := func(name, value string) {
		if value != "" {
			lines = append(lines, fmt.Sprintf("%-10s %s", name, strings.ReplaceAll(value, "\n", "\n         | ")))
		}
	}
	orNone := func(text *string) string { return *cmp.Or(text, new("")) }
	account, _ := i.app.Store.Account(i.operator.Scope(), post.AccountID) // a post's account is never deleted
	add("Post", fmt.Sprintf("%s, revision %d, by %s", post.ID, post.Revision, post.CreatedBy))
	add("Status", string(post.Status))
	add("Account", accounts.Describe(account))
	add("Time", cmp.Or(i.clock(post.ScheduledAt), "none"))
	add("Repeats", post.Repeats)
	add("Link", orNone(post.URL))
	content := db.Content{Title: post.Title, Text: post.Description, Extras: post.Extras}
	addDetails := func(leading bool) {
		for _, detail := range posts.Details {
			if detail.Leads == leading {
				add(strings.ToUpper(detail.Flag[:1])+detail.Flag[1:], *detail.In(&content))
			}
		}
	}
	addDetails(true)
	for index, part := range content.Parts() {
		name := "Text"
		if len(post.Thread) > 0 {
			name = fmt.Sprintf("Part %d", index+1)
		}
		add(name, cmp.Or(part.Text, "(none)"))
		for _, attachment := range part.Media {
			add("  File", filepath.Join(i.app.MediaDir(), attachment.Path))
			add("  Alt", attachment.Alt)
		}
	}
	addDetails(false)
	for _, name := range slices.Sorted(maps.Keys(post.Options)) {
		add("Option", name+" = "+string(post.Options[name]))
	}
	add("Waiting", post.WaitingFor)
	add("Error", orNone(post.Error))
	add("Warning", strings.Join(post.Warnings, "\n"))
	for _, step := range post.Steps {
		add("Step", fmt.Sprintf("%s  %s: %s", i.clock(step.At), step.Step, step.Result))
	}
	return strings.Join(lines, "\n")
}

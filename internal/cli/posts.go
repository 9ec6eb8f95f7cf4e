package cli

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/service/accounts"
	"postern/internal/service/posts"
	"postern/server/scheduler"
)

func (p Process) posts() *cli.Command {
	each := func(name, toolName, about string) *cli.Command {
		return p.command(command{name: name, args: "ID...", about: about, example: "postern posts " + name + " ID", run: func(i *invocation) error { return changePosts(i, toolName) }})
	}
	return group("posts", "see, approve and change posts",
		p.command(command{
			name: "list", about: "list posts by their time", example: "postern posts list --status draft\npostern posts list --from 2027-03-01 --to 2027-03-07",
			flags: postFilters(),
			run:   listPosts,
		}),
		p.command(command{name: "show", args: "ID", about: "show a post whole, with what happened to it", example: "postern posts show ID", run: showPost}),
		p.command(command{
			name: "approve", args: "ID", about: "let a draft go out", example: "postern posts approve ID\npostern posts approve ID --revision 2 --at now",
			flags: []cli.Flag{
				&cli.Int64Flag{Name: "revision", Usage: "refuse unless the draft is still at this `revision`", DefaultText: "the one shown to you"},
				&cli.StringFlag{Name: "at", Usage: "publish at this `time`, next_slot or now, instead of the draft's own"},
			},
			run: approvePost,
		}),
		each("cancel", "cancel_scheduled_posts", "stop posts; no agent can bring them back"),
		each("resume", "resume_scheduled_posts", "bring cancelled posts back"),
		each("retry", "retry_posts", "send failed posts again, from the step that failed"),
		each("delete", "delete_scheduled_posts", "delete posts of which nothing went out"),
		p.command(command{
			name: "settle", args: "ID posted|again|failed", about: "say what became of an unconfirmed post: it went out, send it again, or give it up",
			example: "postern posts settle ID posted --url https://social.example/@bakery/1\npostern posts settle ID again",
			flags: []cli.Flag{
				&cli.StringFlag{Name: "url", Usage: "the `address` of the post that went out"},
				&cli.StringFlag{Name: "id", Usage: "its `id` on the network, with which the rest of a thread can follow"},
			},
			run: settlePost,
		}),
		p.dismissCommand(), p.importCommand(), p.exportCommand(),
	)
}

func postFilters() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "status", Usage: "only these `statuses`, separated by commas"},
		&cli.StringFlag{Name: "account", Usage: "only this `account`"},
		&cli.StringFlag{Name: "batch", Usage: "only the batch or import of this `id`"},
		&cli.StringFlag{Name: "from", Usage: "only from this date or `time`"},
		&cli.StringFlag{Name: "to", Usage: "only up to this date or `time`"},
		&cli.IntFlag{Name: "limit", Usage: "at most this `many`", DefaultText: "all"},
	}
}

func (i *invocation) filteredPosts() (*posts.Page, error) {
	query := posts.Query{BatchID: i.String("batch"), From: i.String("from"), To: i.String("to"), Limit: cmp.Or(i.Int("limit"), math.MaxInt32)}
	if i.IsSet("account") {
		account, err := accounts.Choose(i.app.Store.Reader, i.operator.Scope(), i.String("account"))
		if err != nil {
			return nil, err
		}
		query.AccountID = account.ID
	}
	var statuses []db.Status
	for _, status := range splitList(strings.ToLower(i.String("status"))) {
		if !slices.Contains(db.StatusNames(), status) {
			return nil, fault.New(fault.Invalid, "--status: %s is not a status. Use: %s.", fault.Quote(status), strings.Join(db.StatusNames(), ", "))
		}
		statuses = append(statuses, db.Status(status))
	}
	if len(statuses) == 0 {
		statuses = db.Statuses
	}
	return posts.List(i.app.Store.Reader, i.operator, query, statuses...)
}

func listPosts(i *invocation) error {
	page, err := i.filteredPosts()
	if err != nil {
		return err
	}
	return table(i, app.ShowPage(page), fmt.Sprintf("No posts were found in the workspace %q.", i.operator.Workspace.Name), "ID,TIME,STATUS,ACCOUNT,TEXT", func(post app.Listed) []string {
		if post.AwaitingApproval {
			post.Status = "draft, to approve"
		}
		return []string{post.ID, i.clock(post.ScheduledAt), string(post.Status), accounts.Describe(page.Accounts[post.Account.ID]), cmp.Or(post.Description, "("+post.MediaType+")")}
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
	add("Title", post.Title)
	for index, part := range (db.Content{Text: post.Description, Extras: post.Extras}).Parts() {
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
	add("Comment", post.FirstComment)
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

func approvePost(i *invocation) error {
	post, err := i.readPost(i.Args().First())
	if err != nil {
		return err
	}
	revision := i.Int64("revision")
	if !i.IsSet("revision") {
		revision = post.Revision
		i.note("%s\n", i.describe(post))
		if i.canAsk() && post.Status == db.Draft {
			question := "Approve this?"
			if i.IsSet("at") {
				question = fmt.Sprintf("Approve this, with its time changed to %s?", i.String("at"))
			}
			if !i.agrees(question) {
				return fault.New(fault.Denied, "Nothing was approved.")
			}
		}
	}
	return i.decide("approve_post", struct {
		PostID   string `json:"post_id"`
		Revision int64  `json:"revision"`
		At       string `json:"at"`
	}{post.ID, revision, i.String("at")})
}

func settlePost(i *invocation) error {
	return i.decide("settle_post", struct {
		PostID  string `json:"post_id"`
		Verdict string `json:"verdict"`
		ID      string `json:"id"`
		URL     string `json:"url"`
	}{i.Args().Get(0), i.Args().Get(1), i.String("id"), i.String("url")})
}

func (i *invocation) decide(toolName string, arguments any) error {
	var result scheduler.Changed
	if err := i.do(toolName, arguments, &result); err != nil {
		return err
	}
	if i.leftToUs(result) {
		return i.finish(result.PostID)
	}
	return i.reportPost(result.PostID, result.Message)
}

// leftToUs reports a post that is due with no serve to send it.
func (i *invocation) leftToUs(result scheduler.Changed) bool {
	return result.Status == db.Scheduled && result.ScheduledAt <= db.Now() && !i.app.Serving()
}

func changePosts(i *invocation, toolName string) error {
	var all []scheduler.Changed
	for ids := range slices.Chunk(i.Args().Slice(), scheduler.MaxPostIDs) {
		var results []scheduler.Changed
		if err := i.do(toolName, struct {
			PostIDs []string `json:"post_ids"`
		}{ids}, &results); err != nil {
			return err
		}
		all = append(all, results...)
	}
	var failure error
	var lines []string
	// The tools' advice names tools, which a person has as commands.
	asCommands := strings.NewReplacer(
		"list_scheduled_posts", i.commandHere("posts list"), "get_post", i.commandHere("posts show ID"),
		"resume_scheduled_posts", i.commandHere("posts resume ID"), "retry_posts", i.commandHere("posts retry ID"),
	)
	for at, result := range all {
		line := result.PostID + ": " + asCommands.Replace(result.Message)
		if i.leftToUs(result) {
			post, err := i.await(i.operator.Scope(), result.PostID)
			if err != nil {
				return err
			}
			all[at].Status, all[at].Message, all[at].Success = post.Status, i.outcome(post), post.Status != db.Failed && post.Status != db.Unconfirmed
			line = all[at].Message
		}
		if lines = append(lines, line); !all[at].Success {
			failure = errSaid
		}
	}
	return cmp.Or(i.result(all, "%s", strings.Join(lines, "\n")), failure)
}

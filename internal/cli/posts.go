package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"postern/db"
	"postern/internal/lib/fault"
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

package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/service/posts"
)

func (p Process) posts() *cli.Command {
	each := func(name string, operation *app.PostsChange, about string) *cli.Command {
		run := func(i *invocation) error { return changePosts(i, operation) }
		return p.command(command{name: name, args: "ID...", about: about, example: "postern posts " + name + " ID", run: run})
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
		each("cancel", app.CancelPosts, "stop posts; no agent can bring them back"),
		each("resume", app.ResumePosts, "bring cancelled posts back"),
		each("retry", app.RetryPosts, "send failed posts again, from the step that failed"),
		each("delete", app.DeletePosts, "delete posts of which nothing went out"),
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
	approval := posts.Approval{Revision: revision, Time: i.String("at")}
	return i.reportDecision(app.ApprovePost.Do(i.ctx(), i.call, app.Approval{PostID: post.ID, Approval: approval}))
}

func settlePost(i *invocation) error {
	settlement := posts.Settlement{Verdict: i.Args().Get(1), RemoteID: i.String("id"), URL: i.String("url")}
	return i.reportDecision(app.SettlePost.Do(i.ctx(), i.call, app.Settlement{PostID: i.Args().First(), Settlement: settlement}))
}

func (i *invocation) reportDecision(result app.ChangedPost, err error) error {
	if err != nil {
		return err
	}
	if i.needsSending(result) {
		return i.finish(result.PostID)
	}
	return i.reportPost(result.PostID, result.Message)
}

// needsSending reports a post that is due with no serve to send it.
func (i *invocation) needsSending(result app.ChangedPost) bool {
	return result.Status == db.Scheduled && result.ScheduledAt <= db.Now() && !i.app.Serving()
}

func changePosts(i *invocation, operation *app.PostsChange) error {
	var all []app.ChangedPost
	for ids := range slices.Chunk(i.Args().Slice(), app.MaxSelected) {
		results, err := operation.Do(i.ctx(), i.call, app.Selection{IDs: ids})
		if err != nil {
			return err
		}
		all = append(all, results...)
	}
	var failure error
	var lines []string
	for at := range all {
		result := &all[at]
		line := result.PostID + ": " + result.Message
		if i.needsSending(*result) {
			post, err := i.await(i.operator.Scope(), result.PostID)
			if err != nil {
				return err
			}
			line = i.outcome(post)
			result.Status, result.Message = post.Status, line
			result.Success = post.Status != db.Failed && post.Status != db.Unconfirmed
		}
		lines = append(lines, line)
		if !result.Success {
			failure = errSaid
		}
	}
	return cmp.Or(i.result(all, "%s", strings.Join(lines, "\n")), failure)
}

package cli

import (
	"github.com/urfave/cli/v2"

	"postern/internal/lib/fault"
	"postern/internal/service/posts"
	"postern/server/scheduler"
)

func (p Process) dismissCommand() *cli.Command {
	return p.command(command{
		name: "dismiss", args: "[ID...]", about: "stop being reminded of failed posts, which stay unsent, or of stuck ones, which are still tried",
		example: "postern posts dismiss ID\npostern posts dismiss --all",
		flags:   []cli.Flag{&cli.BoolFlag{Name: "all", Usage: "dismiss every failed post", DisableDefaultText: true}},
		run:     dismissPosts,
	})
}

func dismissPosts(i *invocation) error {
	if i.Bool("all") == i.Args().Present() {
		return fault.New(fault.Invalid, "Give either the posts' ids or --all.")
	}
	if !i.Bool("all") {
		return changePosts(i, "dismiss_posts")
	}
	var total scheduler.Dismissed
	for {
		var batch scheduler.Dismissed
		if err := i.do("dismiss_failed_posts", struct{}{}, &batch); err != nil {
			return err
		}
		total.Count += batch.Count
		if batch.Count < posts.MaxCounted {
			return i.result(total, "Failed posts dismissed: %d.", total.Count)
		}
	}
}

package cli

import (
	"github.com/urfave/cli/v2"

	"postern/internal/app"
	"postern/internal/lib/fault"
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
		return changePosts(i, app.DismissPosts)
	}
	dismissed, err := app.DismissFailed.Do(i.ctx(), i.call, app.None{})
	if err != nil {
		return err
	}
	return i.result(dismissed, "Failed posts dismissed: %d.", dismissed.Count)
}

package cli

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/urfave/cli/v2"

	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/jobs"
	"postern/server"
)

func (p Process) stdio() *cli.Command {
	return p.command(command{
		name: "stdio", about: "answer one local agent on standard input and output",
		example: "claude mcp add postern -- postern stdio --media-dir ~/Pictures\nPOSTERN_KEY=stp_mcp_… postern stdio\n" +
			"postern stdio --tools scheduler,x,youtube --env-file .dev.vars",
		flags: []cli.Flag{
			mediaDirFlag(),
			toolsFlag(server.SchedulerSet),
		},
		lasting: true, run: stdio,
	})
}

func mediaDirFlag() cli.Flag {
	return &cli.StringFlag{Name: "media-dir", Usage: "let the agent attach files from below this `folder`"}
}

func (i *invocation) mediaDir() (string, error) {
	folder := i.String("media-dir")
	if folder == "" {
		return "", nil
	}
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return "", fault.New(fault.Invalid, "--media-dir: %s is not a folder.", folder)
	}
	return filepath.Abs(folder)
}

// How long stdio stays, once its client has left, for posts that are due.
const maxLinger = 10 * time.Second

func stdio(i *invocation) (err error) {
	mediaDir, err := i.mediaDir()
	if err != nil {
		return err
	}
	tools, err := server.Toolset(i.app, Version, mediaDir, splitList(i.String("tools"))...)
	if err != nil {
		return err
	}
	identify := func() (access.Caller, error) { return i.agent("mcp") }
	if _, err := identify(); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(i.ctx())
	var background sync.WaitGroup
	defer background.Wait()
	defer stop()
	background.Go(func() { jobs.New(i.app).Run(ctx) })

	err = server.ServeStdio(ctx, i.app, tools, i.In, i.Out, identify)
	if !i.app.Serving() {
		last, cancel := context.WithTimeout(ctx, maxLinger)
		defer cancel()
		jobs.AwaitDue(last, i.app)
	}
	return err
}

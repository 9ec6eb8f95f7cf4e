package cli

import (
	"context"
	"net"
	"os"
	"strconv"
	"sync"
	"time"

	"github.com/adrg/xdg"
	"github.com/urfave/cli/v2"
	"golang.org/x/sync/errgroup"

	"postern/db"
	"postern/internal/cli/autostart"
	"postern/internal/service/folder"
	"postern/internal/service/settings"
	"postern/jobs"
	"postern/server"
	"postern/web"
)

const defaultListen = settings.DefaultListen

func (p Process) serve() *cli.Command {
	return p.command(command{
		name: "serve", ofFolder: true, about: "answer agents over HTTP, and publish posts when they are due",
		example: "postern serve --listen 127.0.0.1:9000\npostern serve --https post.example",
		flags:   flagsOf(serveOptions...), lasting: true, run: serve,
	})
}

func serve(i *invocation) error {
	c := i.app
	listener, err := i.listen(listenOption)
	if err != nil {
		return err
	}
	defer listener.Close()
	public, err := listenInPublic(i)
	if err != nil {
		return err
	}
	if public != nil {
		defer public.close()
		if err := public.setPublicURL(i); err != nil {
			return err
		}
	}
	address := localURL(listener.Addr().(*net.TCPAddr))
	link, err := c.StartServing(address)
	if err != nil {
		return err
	}
	values, err := c.Settings.For(c.Store.Reader, db.FolderScope)
	if err != nil {
		return err
	}
	// An earlier serve's trouble does not apply to this one.
	c.PutTrouble(folder.Certificate, "")

	// Another process's probe holds this lock for a moment; a serve that is still stopping, for longer.
	announcement := c.FileLock(folder.ServeLock)
	defer announcement.Close()
	ctx, stop := context.WithCancel(i.ctx())
	var background sync.WaitGroup
	defer background.Wait()
	defer stop()
	_, _ = announcement.TryLock() // tried again below
	background.Go(func() {
		if taken, _ := announcement.TryLockContext(ctx, 20*time.Millisecond); !taken {
			return
		}
		if err := c.ListenForWakes(ctx, c.Posts.Wake); err != nil {
			c.Logger.Warn("a post from another process may wait a second", "error", err)
		}
	})
	background.Go(func() { jobs.Run(ctx, c) })
	if log, isFile := i.Err.(*os.File); isFile {
		background.Go(func() { autostart.KeepLogShort(ctx, log, xdg.Home, c.Logger) })
	}

	front := server.New(c, Version, web.New(c))
	reached := values.Address(address)
	i.say("Postern is listening on %s\nAgents connect to %s%s with a key from: postern keys create NAME",
		address, reached, server.MCPPath)
	if link != "" {
		i.say("To use the pages, set the operator's password at this one-time link: %s%s", reached, link)
	}
	c.Logger.Info("listening", "address", address, "data", c.Dir, "version", Version)
	running, untilFailure := errgroup.WithContext(ctx)
	running.Go(func() error { return front.Serve(untilFailure, listener) })
	if public != nil {
		public.start(untilFailure, i, front, running)
	}
	return running.Wait()
}

// localURL is how a process on this machine reaches the listener.
func localURL(address *net.TCPAddr) string {
	host := address.IP
	if host == nil || host.IsUnspecified() {
		host = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + net.JoinHostPort(host.String(), strconv.Itoa(address.Port))
}

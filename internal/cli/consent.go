package cli

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/pkg/browser"

	"postern/internal/app"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/service/connect"
	"postern/web"
)

// consent has the person sign in by browser.
func (a *adding) consent() (connect.SignIn, error) {
	request := a.login().Request
	request.Redirect = a.String("redirect")
	if request.Redirect == "" && !a.app.Serving() {
		port, stop, err := a.listen()
		if err != nil {
			return connect.SignIn{}, err
		}
		defer stop()
		request.Port = port
	}
	consent, err := app.StartSignIn.Do(a.ctx(), a.call, request)
	if err != nil {
		return connect.SignIn{}, err
	}
	a.note("Open this address and allow access, within %s:\n\n%s\n\n%s will send the browser to %s.",
		duration.Format(connect.Lifetime), consent.URL, a.network.Label, consent.Redirect)
	if a.canAsk() {
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		// Some openers return only when the browser ends. If it fails, the address is printed.
		go browser.OpenURL(consent.URL) //nolint:errcheck // as above
	}
	if request.Redirect != "" {
		return a.takePasted(consent)
	}
	a.note("Waiting. If your browser cannot reach that address, run this again with --redirect %s", consent.Redirect)
	signIn, err := a.app.Connector.Await(a.ctx(), a.operator.Workspace.ID, consent.ID)
	if request.Port != "" {
		// The browser has its page by now, and still needs the listener for that page's style.
		duration.Sleep(a.ctx(), 500*time.Millisecond)
	}
	return signIn, err
}

// listen answers the network's redirect in serve's place.
func (a *adding) listen() (port string, stop func(), err error) {
	listener, err := new(net.ListenConfig).Listen(a.ctx(), "tcp", cmp.Or(a.String("listen"), a.Config.Getenv("POSTERN_LISTEN"), defaultListen))
	if err != nil {
		return "", nil, fault.New(fault.Conflict,
			"Cannot listen for the browser: %v. Choose another address with --listen, or use --redirect or --token.", err)
	}
	front := &http.Server{Handler: web.Callback(a.app), ReadHeaderTimeout: 10 * time.Second}
	go front.Serve(listener) //nolint:errcheck // it ends when stopped
	_, port, err = net.SplitHostPort(listener.Addr().String())
	return port, func() {
		// Long enough for the browser to get its page.
		grace, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = front.Shutdown(grace)
		_ = front.Close()
	}, err
}

func (a *adding) takePasted(consent connect.Consent) (connect.SignIn, error) {
	pasted, err := a.readPasted()
	if err != nil {
		return connect.SignIn{}, err
	}
	if landed, err := url.Parse(strings.TrimSpace(pasted)); err == nil {
		// Open reports a failure. The answer was taken already if the browser reached serve after all.
		_, err := app.AnswerSignIn.Do(a.ctx(), a.call, app.NetworkAnswer{Network: a.network.Name, Query: landed.Query()})
		if err != nil && fault.As(err) == nil {
			return connect.SignIn{}, err
		}
	}
	signIn, err := a.app.Connector.Open(a.operator.Workspace.ID, consent.ID)
	if err == nil && len(signIn.Choices) == 0 {
		err = fault.New(fault.Invalid, "That is not the address that this sign-in led to. Nothing was connected. "+
			"Run this again, and give the whole address, with its code and state, on standard input.")
	}
	return signIn, err
}

func (a *adding) readPasted() (string, error) {
	if a.canAsk() {
		return a.ask("The address that you landed on, even if its page did not load", false)
	}
	lines := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(a.In).ReadString('\n') // no line is a wrong one
		lines <- line
	}()
	select {
	case line := <-lines:
		return line, nil
	case <-a.ctx().Done():
		return "", a.ctx().Err()
	}
}

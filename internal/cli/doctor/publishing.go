package doctor

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/service/accounts"
	"postern/internal/service/alerts"
	"postern/internal/service/folder"
)

func (e *exam) publisher() (string, error) {
	counts, err := e.Store.CountUnfinished()
	if err != nil {
		return "", err
	}
	queued := 0
	for _, count := range counts {
		if count.Status.Queued() {
			queued += count.Posts
		}
	}
	const fix = "Run postern service install, or keep postern serve running."
	switch running := e.Held(folder.PublisherLock); {
	case !running && queued > 0:
		e.found(Fault, fix, "Nothing is running, so the queued posts (%d) will not go out.", queued)
	case !running:
		e.found(Warning, fix, "Nothing is running, so scheduled posts would not go out.")
	case !e.Serving():
		e.found(Warning, fix, "Posts go out only while an agent keeps postern stdio open.")
	}
	values, err := e.Settings.Load(e.Store.Reader)
	if err != nil {
		return "", err
	}
	if all := values.For(db.FolderScope); all.RestoreCause != "" {
		e.found(Warning, "Stop any other copy of this Postern, and run: postern resume",
			"Publishing is paused because %s.", all.RestoreCause.Clause())
		return "", nil
	} else if all.Paused {
		e.found(Warning, "Run: postern resume", "Publishing is paused.")
		return "", nil
	}
	workspaces, err := e.Store.Workspaces()
	for _, workspace := range workspaces {
		if values.For(workspace.ID).Paused {
			e.found(Warning, fmt.Sprintf("Run: postern resume --workspace %q", workspace.Name), "Publishing is paused in %q.", workspace.Name)
		}
	}
	return "postern serve is publishing.", err
}

func (e *exam) publicURL() (string, error) {
	address := e.Settings.Latest().PublicURL
	if address == nil {
		return "Not set. Only remote agents, and networks that fetch media themselves, need it.", nil
	}
	if address.Scheme != "https" {
		e.found(Warning, "Start serve with --https HOST, or put a proxy with TLS before it and run: postern settings set public_url https://HOST",
			"%s is plain HTTP, so keys and passwords travel in the clear.", address)
	}
	if trouble := e.Trouble(folder.Certificate); trouble != "" {
		e.found(Fault, "Mend that. Postern tries again within the hour, or at once when serve is started again.", "%s", trouble)
		return "", nil
	}
	if err := e.askHealth(address.String() + "/healthz"); err != nil {
		e.found(Fault, "Check that postern serve runs, and that the name, the certificate and the proxy lead to it.",
			"%s does not reach a healthy Postern from this machine: %v.", address, err)
	}
	return address.String() + " reaches a healthy Postern.", nil
}

func (e *exam) askHealth(address string) error {
	ctx, cancel := context.WithTimeout(e.ctx, 10*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	// The operator's own address may well be a private one.
	response, err := e.Accounts.Env.Fixed.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, 100))
	if err == nil && (response.StatusCode != http.StatusOK || strings.TrimSpace(string(body)) != `{"status":"ok"}`) {
		return fmt.Errorf("/healthz answered %d with %q", response.StatusCode, body)
	}
	return err
}

// A token that cannot be renewed is pointed out this long before its end.
const nearExpiry = 14 * duration.Day

func (e *exam) tokens() (string, error) {
	connected, err := e.Store.ConnectedAccounts()
	if err != nil {
		return "", err
	}
	for _, account := range connected {
		name := accounts.Describe(account)
		fix := "Run: " + alerts.Command(e.Store.Reader, account.WorkspaceID, "accounts add "+account.Network)
		if account.Trouble != "" {
			e.found(Fault, fix, "%s must be connected again. %s", name, account.Trouble)
			continue
		}
		end, err := e.Accounts.Ending(account)
		renewals, _ := db.Find[db.TokenCheck](e.Store.Reader, account.ID) // an account that needs no token has none
		switch left := time.Until(end); {
		case err != nil:
			e.found(Fault, fix, "The credential of %s cannot be read: %v.", name, err)
		case !end.IsZero() && left <= 0:
			e.found(Fault, fix, "The token of %s ended on %s.", name, end.UTC().Format(time.DateOnly))
		case !end.IsZero() && left < nearExpiry:
			e.found(Warning, fix, "The token of %s ends on %s and cannot be renewed.", name, end.UTC().Format(time.DateOnly))
		case renewals.Failures > 0:
			e.found(Warning, "Postern keeps trying. If it lasts, connect the account again. "+fix,
				"The last renewal of the token of %s failed.", name)
		}
	}
	return "No account's token is near its end.", nil
}

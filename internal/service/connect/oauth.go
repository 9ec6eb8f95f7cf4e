package connect

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/url"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/lib/secret"
	"postern/internal/service/accounts"
	"postern/platforms"
)

// CallbackPath is where a network sends the browser back, less the network's name.
const CallbackPath = "/api/oauth/callback/"

// Consent is an attempt that waits for a person.
type Consent struct {
	// ID is for Await. An attempt that has a Return gets another when it lands.
	ID string
	// URL is the page to open; Redirect is the address that the network's app must allow.
	URL, Redirect string
}

// Start begins a network's browser flow. A fault with the code Unavailable
// means that the flow is not set up, though LogIn would work.
func (f Flow) Start(ctx context.Context, request Request) (Consent, error) {
	r, network, err := f.begin(request)
	if err != nil {
		return Consent{}, err
	}
	if network.OAuth == nil {
		return Consent{}, fault.New(fault.Unavailable, "%s has no sign-in by browser.", network.Label)
	}
	if err := f.recallFacts(r); err != nil {
		return Consent{}, err
	}
	session := f.session(network, r)
	flow, err := network.OAuth(ctx, session)
	if err != nil {
		return Consent{}, fault.New(fault.Unavailable, "%v", session.Problem(err))
	}
	if err := f.address(r, network.Label, flow.Loopback); err != nil {
		return Consent{}, err
	}
	if flow.Register != nil {
		if flow.ClientID, flow.ClientSecret, err = flow.Register(ctx, r.Redirect); err != nil {
			return Consent{}, fault.New(fault.Upstream, "%v Nothing was connected.", err)
		}
		r.ClientID, r.ClientSecret = flow.ClientID, flow.ClientSecret
	}
	state := secret.RandomHex(32)
	r.id, r.Verifier = secret.Hash(state), secret.RandomHex(32)
	consent := Consent{ID: r.id, URL: flow.ConsentURL(r.Redirect, state, r.Verifier), Redirect: r.Redirect}
	return consent, f.Store.Write(func(tx *db.Tx) error { return f.put(tx, r) })
}

// recallFacts lets an account that is named again sign in the way that it did before.
func (f Flow) recallFacts(r *record) error {
	known, err := f.Store.Accounts(db.Scope{WorkspaceID: r.WorkspaceID})
	for _, account := range known {
		if profile := accounts.Profile(account); r.AccountID == "" && account.Network == r.Network && isCalled(profile, r.Login.Handle) {
			r.Login.Facts = profile.Facts
		}
	}
	return err
}

func (f Flow) session(network *platforms.Network, r *record) *platforms.Session {
	return &platforms.Session{Env: f.Accounts.Env, Network: network, Account: r.Login}
}

// address settles where the network sends the browser, and where Postern then does.
func (f Flow) address(r *record, label, loopback string) error {
	values, err := f.Settings.For(f.Store.Reader, db.FolderScope)
	if err != nil {
		return err
	}
	public := values.PublicURL
	if r.Return != "" {
		// Browsers read a backslash as a slash.
		if _, err := url.Parse(r.Return); err != nil || r.Return[0] != '/' || strings.HasPrefix(r.Return, "//") || strings.Contains(r.Return, `\`) {
			return fault.New(fault.Invalid, "The return address must be a path on this site.")
		}
		if page := (&url.URL{Scheme: "http", Host: r.Host}); public == nil && slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, page.Hostname()) {
			r.Return = page.String() + r.Return
		}
	}
	switch {
	case r.Redirect != "":
		return platforms.CheckLink(phrase.Field{Flag: "redirect", Label: "the redirect"}, r.Redirect).Err()
	case public != nil && (public.Scheme == "https" || loopback != ""):
		r.Redirect = public.String() + CallbackPath + r.Network
		return nil
	case loopback == "":
		return fault.New(fault.Unavailable, "%s sends the browser back only to an https address. Set one with: postern settings set public_url https://HOST. "+
			"Or run %s --redirect URL, with an https address that your app allows, and paste the address that you land on.", label, accounts.AddCommand(f.Store.Reader, r.WorkspaceID, r.Network))
	}
	serve, err := url.Parse(values.ServeURL)
	if err != nil {
		return err
	}
	r.Redirect = "http://" + net.JoinHostPort(loopback, cmp.Or(r.Port, serve.Port())) + CallbackPath + r.Network
	return nil
}

// Land takes the network's answer, once, from the query of the address that
// the browser was sent to. The attempt has its Return even if the sign-in failed.
func (f Flow) Land(ctx context.Context, network string, answer url.Values) (Attempt, error) {
	var r *record
	id := secret.Hash(answer.Get("state"))
	// Looking first costs a stranger's request no write.
	_, err := f.load(f.Store.Reader, id)
	if err == nil {
		err = f.Store.Write(func(tx *db.Tx) (err error) {
			if r, err = f.load(tx.Reader, id); err != nil {
				return err
			}
			if r.Answered || r.Network != network {
				return errGone()
			}
			r.Answered = true
			return f.put(tx, r)
		})
	}
	if err != nil {
		return Attempt{}, err
	}

	// The code works once, so a browser that leaves must not cut its use short.
	var failure error
	if r.Identities, failure = f.exchange(context.WithoutCancel(ctx), r, answer); failure != nil {
		r.Failure = failure.Error()
	}
	// Only the browser that consented learns the new id, so nobody can have
	// another person consent and then take their accounts.
	if r.Return != "" {
		r.id = secret.RandomHex(32)
	}
	r.expiresAt = db.Now().Add(Lifetime)
	if err := f.Store.Write(func(tx *db.Tx) error { return errors.Join(tx.DeleteAttempt(id), f.put(tx, r)) }); err != nil {
		return Attempt{}, err
	}
	attempt := f.show(r)
	if back, err := url.Parse(r.Return); err == nil && r.Return != "" {
		query := back.Query()
		query.Set("attempt", r.id)
		back.RawQuery = query.Encode()
		attempt.Return = back.String()
	}
	return attempt, failure
}

// exchange fails only with a fault.
func (f Flow) exchange(ctx context.Context, r *record, answer url.Values) ([]platforms.Identity, error) {
	network, err := f.Accounts.Network(r.Network)
	if err != nil {
		return nil, err
	}
	code := answer.Get("code")
	if code == "" {
		reason := cmp.Or(answer.Get("error_description"), answer.Get("error_message"), answer.Get("error"), "no code")
		return nil, fault.New(fault.Denied, "%s did not give access: %s. Nothing was connected.", network.Label, fault.Quote(reason))
	}
	session := f.session(network, r)
	// So that they are scrubbed from whatever the network says.
	session.Credential.Extra = map[string]string{"code": code, "verifier": r.Verifier, "client_secret": r.ClientSecret}
	var credential platforms.Credential
	flow, err := network.OAuth(ctx, session)
	if err == nil {
		if flow.Register != nil {
			flow.ClientID, flow.ClientSecret = r.ClientID, r.ClientSecret
		}
		credential, err = flow.Exchange(ctx, session, code, r.Redirect, r.Verifier)
	}
	if err != nil {
		return nil, fault.New(fault.Upstream, "%s Nothing was connected.", session.Scrub(err.Error()))
	}
	return f.identify(ctx, network, r, credential)
}

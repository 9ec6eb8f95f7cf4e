package alerts

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/suggest"
	"postern/internal/service/access"
	"postern/platforms"
)

const maxURL = 2048

// Request describes a new webhook.
type Request struct {
	// Kind may be left for the URL to tell.
	Kind               string
	URL, Token, Handle string
	// Events is empty for all.
	Events []string
}

// Added is a new webhook. Secret is set for a signed one, and cannot be had again.
type Added struct {
	db.Webhook
	Secret string `json:"secret,omitempty"`
}

// target is where a webhook leads. It is stored sealed, since a URL can be a password.
type target struct {
	URL     string            `json:"url,omitempty"`
	Token   string            `json:"token,omitempty"`
	Secret  string            `json:"secret,omitempty"`
	Account platforms.Account `json:"account,omitzero"`
}

// Add checks a destination and stores it. A chat is asked whether it can be written to.
func (h *Webhooks) Add(ctx context.Context, caller access.Caller, request Request) (Added, error) {
	request.URL, request.Token, request.Handle = strings.TrimSpace(request.URL), strings.TrimSpace(request.Token), strings.TrimSpace(request.Handle)
	address, err := url.Parse(request.URL)
	if err != nil || len(request.URL) > maxURL {
		return Added{}, fault.New(fault.Invalid, "The URL is malformed, or longer than %d characters. Write it like https://bakery.example/hook.", maxURL)
	}
	host := strings.ToLower(address.Hostname())
	if host == "hooks.slack.com" && request.Kind != Signed {
		return Added{}, fault.New(fault.Invalid, "Slack's incoming webhooks are not supported. Use --kind slack with a bot's --token, and the channel's id as --handle.")
	}
	hook := db.Webhook{
		ID: db.NewID(), WorkspaceID: caller.Workspace.ID, Kind: cmp.Or(strings.ToLower(request.Kind), kindAt(host)),
		CreatedAt: db.Now(), Maker: caller.Maker(),
	}
	if !slices.Contains(Kinds, hook.Kind) {
		return Added{}, fault.New(fault.Invalid, "%s is not a kind of webhook. Use: %s.", fault.Quote(request.Kind), strings.Join(Kinds, ", "))
	}
	if hook.Events, err = chooseEvents(caller, hook.Kind, request.Events); err != nil {
		return Added{}, err
	}
	var to target
	if c := chatOf(hook.Kind); c != nil {
		to, err = h.chatTarget(ctx, c, request)
		hook.Label = cmp.Or(to.Account.Name, to.Account.Handle)
	} else {
		to, err = h.webTarget(hook.Kind, address, request)
		hook.Label = address.Host
	}
	if err != nil {
		return Added{}, err
	}
	if hook.SealedTarget, err = h.Folder.Key.Seal(hook.ID, to); err != nil {
		return Added{}, err
	}
	return Added{hook, to.Secret}, h.Folder.Store.Write(func(tx *db.Tx) error {
		if err := caller.Confirm(tx.Reader); err != nil {
			return err
		}
		return tx.PutWebhook(hook)
	})
}

func kindAt(host string) string {
	switch host {
	case "ntfy.sh":
		return Ntfy
	case "discord.com", "discordapp.com", "ptb.discord.com", "canary.discord.com":
		return Discord
	}
	return Signed
}

func chooseEvents(caller access.Caller, kind string, chosen []string) (db.IDs, error) {
	if hidden := HiddenFrom(caller); hidden != "" && slices.Contains(chosen, hidden) {
		return nil, fault.New(fault.Denied, "%s is an event that only the operator can get. Leave it out.", hidden)
	}
	var offered []string
	for _, t := range Offered(caller, kind) {
		offered = append(offered, t.Name)
	}
	events := db.IDs{}
	for _, name := range chosen {
		if !slices.Contains(offered, name) {
			return nil, fault.New(fault.Invalid, "%s is not an event for the kind %s.%s Use: %s.", fault.Quote(name), kind, suggest.Hint(name, offered), strings.Join(offered, ", "))
		}
		if !slices.Contains(events, name) {
			events = append(events, name)
		}
	}
	return events, nil
}

var ntfyTopic = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w-]{1,64}$`) })

func (h *Webhooks) webTarget(kind string, address *url.URL, request Request) (target, error) {
	if request.URL == "" {
		return target{}, fault.New(fault.Invalid, "The URL is missing. Give one such as https://ntfy.sh/TOPIC, or name a chat with --kind.")
	}
	if err := h.Guard.Check(address); err != nil {
		return target{}, err
	}
	port, err := strconv.ParseUint(cmp.Or(address.Port(), "443"), 10, 16)
	switch {
	case err != nil || port == 0:
		return target{}, fault.New(fault.Invalid, "The URL's port must be from 1 to 65535.")
	case strings.Contains(address.RawQuery, " "):
		return target{}, fault.New(fault.Invalid, "The URL has a space in its query. Write it as %%20.")
	case request.Handle != "":
		return target{}, fault.New(fault.Invalid, "--handle is for the kinds telegram and slack. Name one with --kind, or leave --handle out.")
	case kind == Signed && request.Token != "":
		return target{}, fault.New(fault.Invalid, "A signed webhook takes no --token: Postern makes its secret. For your own ntfy server, add --kind ntfy.")
	case kind == Signed:
		key := make([]byte, 32)
		_, _ = rand.Read(key) // never fails
		return target{URL: address.String(), Secret: "whsec_" + base64.StdEncoding.EncodeToString(key)}, nil
	case !ntfyTopic().MatchString(path.Base(address.Path)) || strings.HasSuffix(address.Path, "/"):
		return target{}, fault.New(fault.Invalid, "An ntfy URL ends in its topic: up to 64 letters, digits, - and _. Write it like https://ntfy.sh/TOPIC.")
	case strings.ContainsFunc(request.Token, func(r rune) bool { return r <= ' ' || r > '~' }):
		return target{}, fault.New(fault.Invalid, "--token is not an ntfy access token. Give it as ntfy shows it: tk_, then letters and digits.")
	}
	return target{URL: address.String(), Token: request.Token}, nil
}

func (h *Webhooks) chatTarget(ctx context.Context, c *chat, request Request) (target, error) {
	if c.network.Name == Discord {
		if request.Handle != "" || request.URL != "" && request.Token != "" {
			return target{}, fault.New(fault.Invalid, "Discord needs only its webhook's URL. Leave --token and --handle out.")
		}
		request.Token = cmp.Or(request.URL, request.Token)
	} else if request.URL != "" {
		return target{}, fault.New(fault.Invalid, "%s takes no URL. Give --token and --handle.", c.network.Label)
	}
	given := map[platforms.Field]string{platforms.FieldToken: request.Token, platforms.FieldHandle: request.Handle}
	for _, ask := range c.network.Asks {
		if given[ask.Field] == "" {
			return target{}, fault.New(fault.Invalid, "--%s is missing: %s.\n%s", ask.Field, ask.Prompt, c.network.Steps)
		}
	}
	session := h.session(c.network, target{Token: request.Token, Account: platforms.Account{Handle: request.Handle}})
	identities, err := c.network.Identify(ctx, session)
	if err != nil {
		return target{}, fault.New(fault.Upstream, "%s Nothing was added.", session.Scrub(err.Error()))
	}
	return target{Token: request.Token, Account: identities[0].Account}, nil
}

package alerts

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"postern/db"
	"postern/platforms"
)

const tryTimeout = 10 * time.Second

// try sends once: the delivery to a program, or the words to a person. It also returns any wait that the receiver named.
func (h *Webhooks) try(ctx context.Context, hook db.Webhook, delivery db.Delivery, words message) (try db.DeliveryTry, wait time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, tryTimeout)
	defer cancel()
	try = db.DeliveryTry{ID: db.NewID(), CreatedAt: db.Now(), Attempt: delivery.Attempts + 1}
	var to target
	err := h.Folder.Key.Open(hook.ID, hook.SealedTarget, &to)
	switch {
	case err != nil:
	case hook.Kind == Signed:
		try.StatusCode, err = h.sendSigned(ctx, to, delivery, try.ID)
	case hook.Kind == Ntfy:
		try.StatusCode, err = h.sendNtfy(ctx, to, words)
	default:
		err = h.sendChat(ctx, hook, to, words)
	}
	try.LatencyMS = db.Now().Sub(try.CreatedAt).Milliseconds()
	if err != nil {
		try.Error = err.Error()
	}
	if answer, ok := errors.AsType[*platforms.Error](err); ok {
		wait = min(answer.RetryAfter, maxWait)
	}
	return try, wait
}

func (h *Webhooks) sendSigned(ctx context.Context, to target, delivery db.Delivery, tryID string) (int, error) {
	body, err := json.Marshal(struct {
		Type       string      `json:"event_type"`
		EventID    string      `json:"event_id"`
		DeliveryID string      `json:"delivery_id"`
		CreatedAt  db.Time     `json:"created_at"`
		Data       db.JSONText `json:"data"`
	}{delivery.EventType, delivery.EventID, tryID, delivery.CreatedAt, delivery.Data})
	if err != nil {
		return 0, err
	}
	signer, err := standardwebhooks.NewWebhook(to.Secret)
	if err != nil {
		return 0, err
	}
	now := time.Now()
	signature, err := signer.Sign(delivery.EventID, now, body)
	if err != nil {
		return 0, err
	}
	return h.post(ctx, to, "application/json", string(body), http.Header{
		standardwebhooks.HeaderWebhookID:        {delivery.EventID},
		standardwebhooks.HeaderWebhookTimestamp: {strconv.FormatInt(now.Unix(), 10)},
		standardwebhooks.HeaderWebhookSignature: {signature},
	})
}

func (h *Webhooks) sendNtfy(ctx context.Context, to target, words message) (status int, err error) {
	// ntfy takes a body that is not UTF-8 for a file.
	for _, piece := range split(strings.ToValidUTF8(words.text, "\uFFFD"), ntfyLimit) {
		if status, err = h.post(ctx, to, "text/plain; charset=utf-8", piece, http.Header{"Title": {words.title}}); err != nil {
			break
		}
	}
	return status, err
}

// post keeps nothing of a reply but its status, since an error page often repeats the URL.
func (h *Webhooks) post(ctx context.Context, to target, contentType, body string, header http.Header) (int, error) {
	address, err := url.Parse(to.URL)
	if err != nil {
		return 0, errors.New("the stored URL cannot be read")
	}
	session := h.session(&platforms.Network{Label: address.Host}, to)
	session.Credential.Extra = map[string]string{"path": address.EscapedPath(), "query": address.RawQuery}
	api := platforms.API{Session: session, Classify: func(reply *platforms.Reply) *platforms.Error {
		if reply.OK() {
			return nil
		}
		failure := platforms.Errorf(platforms.Refused, "%s answered HTTP %d.", address.Host, reply.Status).After(reply.Wait("Retry-After"))
		if reply.Status/100 == 3 {
			failure = failure.Advise("Redirects are not followed: add the webhook again with its final URL.")
		}
		return failure
	}}
	content := io.NewSectionReader(strings.NewReader(body), 0, int64(len(body)))
	reply, err := api.Do(ctx, platforms.Request{Path: to.URL, Header: header, Body: platforms.Bytes(contentType, content), Anonymous: to.Token == ""}, nil)
	if reply == nil {
		return 0, err
	}
	return reply.Status, err
}

func (h *Webhooks) sendChat(ctx context.Context, hook db.Webhook, to target, words message) error {
	c := chatOf(hook.Kind)
	session := h.session(c.network, to)
	session.SaveFacts = func(facts json.RawMessage) error {
		to.Account.Facts = facts
		_, err := h.change(hook.WorkspaceID, hook.ID, func(_ *db.Tx, hook *db.Webhook) (err error) {
			hook.SealedTarget, err = h.Folder.Key.Seal(hook.ID, to)
			return err
		})
		return err
	}
	for _, piece := range split(words.title+"\n"+words.text, c.limit()) {
		// A chat refuses a blank message.
		if strings.TrimSpace(piece) == "" {
			continue
		}
		if err := c.say(ctx, session, piece); err != nil {
			return err
		}
	}
	return nil
}

func (h *Webhooks) session(network *platforms.Network, to target) *platforms.Session {
	return &platforms.Session{
		Env:     platforms.Env{Fixed: h.Fixed, Guarded: h.Client},
		Network: network, Account: to.Account, Credential: platforms.Credential{Token: to.Token},
	}
}

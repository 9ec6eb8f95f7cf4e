//go:build outside && linux

package faulttest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"postern/internal/test/platformtest"
)

// kind is what a network offers against a double post.
type kind struct {
	name, network string
}

var kinds = []kind{
	{"bluesky", "bluesky"},   // idempotent, and can be asked
	{"mastodon", "mastodon"}, // likewise, but asked by time and text
	{"keyless", "mastodon"},  // can be asked, but ignores Idempotency-Key
	{"discord", "discord"},   // neither
}

// networks is Bluesky, Mastodon and Discord with any number of accounts. It
// checks nothing, and counts every copy of every text that it publishes.
type networks struct {
	http.ServeMux
	mu       sync.Mutex
	copies   map[string]int
	byKey    map[string]published
	byID     map[string]published
	timeline map[string][]published
	// around, if set, is given each publishing request, and may call publish.
	around func(w http.ResponseWriter, publish func())
	// ahead is how far the networks' clock is ahead of Postern's.
	ahead time.Duration
}

type published struct {
	ID      string    `json:"id"`
	URI     string    `json:"uri"`
	CID     string    `json:"cid"`
	Created time.Time `json:"created_at"`
	Text    string    `json:"text"`
}

func newNetworks() *networks {
	n := &networks{copies: map[string]int{}, byKey: map[string]published{}, byID: map[string]published{}, timeline: map[string][]published{}}
	n.routeBluesky()
	n.routeMastodon()
	n.HandleFunc("GET /api/v10/webhooks/{id}/{token}", func(w http.ResponseWriter, r *http.Request) {
		reply(w, `{"id":%[1]q,"name":"hook%[1]s","channel_id":%[1]q,"guild_id":"1"}`, r.PathValue("id"))
	})
	n.HandleFunc("POST /api/v10/webhooks/{id}/{token}", func(w http.ResponseWriter, r *http.Request) {
		n.publish(w, r.PathValue("id"), "", bodyOf(r).Get("content").Str)
	})
	return n
}

func (n *networks) routeBluesky() {
	n.HandleFunc("POST /xrpc/com.atproto.server.createSession", func(w http.ResponseWriter, r *http.Request) {
		reply(w, `{"did":"did:web:%[1]s","handle":%[1]q,"accessJwt":"access-token","refreshJwt":"refresh-token"}`, bodyOf(r).Get("identifier").Str)
	})
	n.HandleFunc("POST /xrpc/com.atproto.repo.putRecord", func(w http.ResponseWriter, r *http.Request) {
		body := bodyOf(r)
		n.publish(w, body.Get("repo").Str, body.Get("rkey").Str, body.Get("record.text").Str)
	})
	n.read("/xrpc/com.atproto.repo.getRecord", func(r *http.Request) (int, any) {
		if post, found := n.byKey[r.FormValue("repo")+r.FormValue("rkey")]; found {
			return http.StatusOK, post
		}
		return http.StatusBadRequest, json.RawMessage(`{"error":"RecordNotFound"}`)
	})
}

// A Mastodon user's token is also their id and name.
func (n *networks) routeMastodon() {
	user := func(r *http.Request) string { return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ") }
	n.HandleFunc("GET /api/v1/accounts/verify_credentials", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Date", time.Now().Add(n.ahead).UTC().Format(http.TimeFormat))
		reply(w, `{"id":%[1]q,"username":%[1]q}`, user(r))
	})
	n.HandleFunc("GET /api/v2/instance", func(w http.ResponseWriter, _ *http.Request) { reply(w, `{}`) })
	n.HandleFunc("POST /api/v1/statuses", func(w http.ResponseWriter, r *http.Request) {
		key := r.Header.Get("Idempotency-Key")
		if strings.HasPrefix(user(r), "keyless") {
			key = ""
		}
		n.publish(w, user(r), key, bodyOf(r).Get("status").Str)
	})
	n.read("/api/v1/statuses/{id}/source", func(r *http.Request) (int, any) { return http.StatusOK, n.byID[r.PathValue("id")] })
	n.read("/api/v1/accounts/{id}/statuses", func(r *http.Request) (int, any) {
		page, before := []published{}, r.FormValue("max_id")
		for _, post := range slices.Backward(n.timeline[r.PathValue("id")]) {
			if len(page) < 40 && (before == "" || post.ID < before) {
				page = append(page, post)
			}
		}
		return http.StatusOK, page
	})
}

func (n *networks) read(path string, answer func(*http.Request) (int, any)) {
	n.HandleFunc("GET "+path, func(w http.ResponseWriter, r *http.Request) {
		n.mu.Lock()
		defer n.mu.Unlock()
		w.Header().Set("Date", time.Now().Add(n.ahead).UTC().Format(http.TimeFormat))
		status, body := answer(r)
		platformtest.WriteJSON(w, status, body)
	})
}

func (n *networks) publish(w http.ResponseWriter, account, key, text string) {
	// A request that a kill cut short publishes nothing.
	if text == "" {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	publish := func() { platformtest.WriteJSON(w, http.StatusOK, n.store(account, key, text)) }
	n.mu.Lock()
	around := n.around
	n.mu.Unlock()
	if around == nil {
		publish()
	} else {
		around(w, publish)
	}
}

func (n *networks) store(account, key, text string) published {
	n.mu.Lock()
	defer n.mu.Unlock()
	if post, repeated := n.byKey[account+key]; repeated && key != "" {
		return post
	}
	id := strconv.Itoa(1_000_000_000 + len(n.byID))
	post := published{ID: id, URI: "at://" + account + "/app.bsky.feed.post/" + key, CID: id, Created: time.Now().Add(n.ahead), Text: text}
	n.byID[id], n.byKey[account+key], n.timeline[account] = post, post, append(n.timeline[account], post)
	n.copies[text]++
	return post
}

// intercept sets around, or with nil clears it. The reply is sent when around returns.
func (n *networks) intercept(around func(w http.ResponseWriter, publish func())) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.around = around
}

func (n *networks) copiesOf(text string) int {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.copies[text]
}

func bodyOf(r *http.Request) gjson.Result {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return gjson.Result{}
	}
	return gjson.ParseBytes(body)
}

func reply(w http.ResponseWriter, format string, values ...any) {
	platformtest.WriteJSON(w, http.StatusOK, json.RawMessage(fmt.Sprintf(format, values...)))
}

// account is a connected one.
type account struct {
	kind
	id string
}

// connect adds so many accounts of each kind, through any way of running a command.
func connect(command func(...string) gjson.Result, server string, each int) (accounts []account) {
	for i := range each {
		for _, k := range kinds {
			name := fmt.Sprintf("%s%03d", k.name, i)
			flags := map[string][]string{
				"bluesky":  {"--server", server, "--handle", name + ".example", "--password", "aaaa-bbbb-cccc-dddd"},
				"mastodon": {"--server", server, "--token", name},
				"discord":  {"--token", fmt.Sprintf("https://discord.com/api/webhooks/%d/webhook-secret", i+1)},
			}[k.network]
			accounts = append(accounts, account{k, command(append([]string{"accounts", "add", k.network}, flags...)...).Get("id").Str})
		}
	}
	return accounts
}

// post is the arguments of a text post, which can be sent again with no harm.
func (a account) post(text string) args {
	return args{"social_account_id": a.id, "platform": a.network, "post_type": "text", "description": text, "idempotency_key": text}
}

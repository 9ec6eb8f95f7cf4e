//go:build outside

package systemtest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"postern/internal/lib/secret"
	"postern/internal/test/apptest"
	"postern/internal/test/platformtest"
	"postern/server"
)

// realPDS is Bluesky's own server, behind a proxy that can drop the reply to a write.
type realPDS struct {
	url, proxy   string
	dropNext     atomic.Bool
	accountsMade int
}

func freePort(t *testing.T) int {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

func startPDS(t *testing.T) *realPDS {
	t.Helper()
	port, data := freePort(t), t.TempDir()
	node := apptest.Node(t, "testdata/pds.mjs",
		fmt.Sprint("PDS_DID_PLC_URL=http://127.0.0.1:", freePort(t)), fmt.Sprint("PDS_PORT=", port), "PDS_HOSTNAME=localhost", "PDS_DEV_MODE=true",
		"PDS_INVITE_REQUIRED=false", "PDS_DATA_DIRECTORY="+data, "PDS_BLOBSTORE_DISK_LOCATION="+data+"/blobs",
		"PDS_JWT_SECRET=test", "PDS_ADMIN_PASSWORD=test", "PDS_PLC_ROTATION_KEY_K256_PRIVATE_KEY_HEX="+secret.RandomHex(32))
	node.Stderr = os.Stderr
	out, _ := node.StdoutPipe()
	if err := node.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = node.Wait() })
	if line, _ := bufio.NewReader(out).ReadString('\n'); line != "ready\n" {
		t.Fatalf("the PDS did not start: %q", line)
	}

	pds := &realPDS{url: fmt.Sprint("http://127.0.0.1:", port)}
	target, _ := url.Parse(pds.url)
	forward := httputil.NewSingleHostReverseProxy(target)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "putRecord") && pds.dropNext.CompareAndSwap(true, false) {
			forward.ServeHTTP(httptest.NewRecorder(), r)
			panic(http.ErrAbortHandler)
		}
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)
	pds.proxy = proxy.URL
	return pds
}

func (p *realPDS) xrpc(t *testing.T, method, token string, body args) []byte {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, p.url+"/xrpc/com.atproto."+method, nil)
	if body != nil {
		encoded, _ := json.Marshal(body)
		request.Method, request.Body, request.ContentLength = http.MethodPost, io.NopCloser(bytes.NewReader(encoded)), int64(len(encoded))
		request.Header.Set("Content-Type", "application/json")
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	reply, _ := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s", method, reply)
	}
	return reply
}

type pdsAccount struct{ handle, did, password string }

func (p *realPDS) newAccount(t *testing.T) pdsAccount {
	t.Helper()
	p.accountsMade++
	handle := fmt.Sprintf("bakery%d.test", p.accountsMade)
	made := gjson.ParseBytes(p.xrpc(t, "server.createAccount", "", args{"handle": handle, "email": handle + "@bakery.example.org", "password": secret.RandomHex(8)}))
	password := gjson.GetBytes(p.xrpc(t, "server.createAppPassword", made.Get("accessJwt").Str, args{"name": "postern"}), "password").Str
	return pdsAccount{handle, made.Get("did").Str, password}
}

// records lists an account's posts, oldest first.
func (p *realPDS) records(t *testing.T, account pdsAccount) []gjson.Result {
	t.Helper()
	return gjson.GetBytes(p.xrpc(t, "repo.listRecords?collection=app.bsky.feed.post&reverse=true&repo="+account.did, "", nil), "records").Array()
}

// ended asks as an agent would, until the post has left the queue.
func (c officialClient) ended(id string) gjson.Result {
	c.t.Helper()
	for range time.Tick(100 * time.Millisecond) {
		if post := c.call("get_post", args{"post_id": id}); !slices.Contains([]string{"scheduled", "processing"}, post.Get("status").Str) {
			return post
		}
	}
	return gjson.Result{}
}

func TestTheOfficialClientPostsToARealPDS(t *testing.T) {
	pds := startPDS(t)
	friend, photo := pds.newAccount(t), platformtest.JPEG(640, 480)
	files := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(photo) }))
	defer files.Close()

	for _, transport := range []string{"stdio", "http"} {
		for era, modern := range eras {
			t.Run(transport+" "+era, func(t *testing.T) {
				install := apptest.NewInstall(t, "POSTERN_PRIVATE_HOSTS=127.0.0.1", "POSTERN_PRIVATE_MEDIA_HOSTS=127.0.0.1")
				account := pds.newAccount(t)
				install.CLI("accounts", "add", "bluesky", "--server", pds.proxy, "--handle", account.handle, "--password", account.password)
				to := connection{Modern: modern, Command: install.Command("stdio").Args}
				if transport == "http" {
					to = connection{Modern: modern, URL: install.Serve().URL + server.MCPPath, Key: install.CLI("keys", "create", "agent").Get("key").Str}
				}
				client := connect(t, install, to)
				if listed := len(client.tools()); listed < 23 {
					t.Errorf("%d tools are listed", listed)
				}
				wantText(t, client.text("generate_post_draft", args{"platform": "bluesky", "topic": "rye"}), `"draft":"Rye is back."`)

				path := client.call("attach_media_from_url", args{"url": files.URL + "/loaf"}).Get("storage_path").Str
				post := args{"social_account_id": client.call("list_connections", nil).Get(`#(platform="bluesky").id`).Str, "platform": "bluesky", "post_type": "image"}
				checkRichPost(t, pds, account, friend, client, post.With(args{"media_storage_path": path}), photo)
				checkThread(t, pds, account, client, post, path)
			})
		}
	}
}

// The reply to this post's write is dropped.
func checkRichPost(t *testing.T, pds *realPDS, account, friend pdsAccount, client officialClient, post args, photo []byte) {
	t.Helper()
	text := "🥖👩‍🍳 Pão de aveia today, https://bakery.example/menu. Thanks @" + friend.handle + "! #pão"
	pds.dropNext.Store(true)
	made := client.call("schedule_post", post.With(args{"description": text, "scheduled_at": apptest.In(time.Second)}))
	sent, records := client.ended(made.Get("scheduleId").Str), pds.records(t, account)
	if sent.Get("status").Str != "posted" || len(records) != 1 || pds.dropNext.Load() {
		t.Fatalf("%d records after a dropped reply; the post is %s", len(records), sent.Raw)
	}
	record, uri := records[0].Get("value"), records[0].Get("uri").Str
	var facets []string
	for _, facet := range record.Get("facets").Array() {
		facets = append(facets, text[facet.Get("index.byteStart").Int():facet.Get("index.byteEnd").Int()]+" → "+facet.Get("features.0.[uri,did,tag]|0").Str)
	}
	want := []string{"https://bakery.example/menu → https://bakery.example/menu", "@" + friend.handle + " → " + friend.did, "#pão → pão"}
	if slices.Sort(facets); record.Get("text").Str != text || !slices.Equal(facets, slices.Sorted(slices.Values(want))) {
		t.Errorf("the record has %q with the facets %q", record.Get("text").Str, facets)
	}
	image := record.Get("embed.images.0")
	if blob := pds.xrpc(t, "sync.getBlob?did="+account.did+"&cid="+image.Get("image.ref.$link").Str, "", nil); !bytes.Equal(blob, photo) || image.Get("aspectRatio.width").Int() != 640 {
		t.Errorf("the image has %d bytes: %s", len(blob), image.Raw)
	}
	if link := "https://bsky.app/profile/" + account.did + "/post" + uri[strings.LastIndex(uri, "/"):]; sent.Get("url").Str != link {
		t.Errorf("url = %s, want %s", sent.Get("url").Str, link)
	}
}

func checkThread(t *testing.T, pds *realPDS, account pdsAccount, client officialClient, post args, path string) {
	t.Helper()
	image := func(alt string) args { return args{"storage_path": path, "alt_text": alt} }
	made := client.call("post_now", post.With(args{
		"description": "A", "media": []args{image("Dough"), image("Oven")}, "first_comment": "D",
		"thread": []args{{"text": "B"}, {"text": "C", "media": []args{image("Loaf")}}},
	}))
	sent, parts := client.ended(made.Get("event_id").Str), pds.records(t, account)[1:]
	if sent.Get("status").Str != "posted" || len(parts) != 4 {
		t.Fatalf("%d parts; the post is %s", len(parts), sent.Raw)
	}
	for i, want := range []string{`["A",["Dough","Oven"]]`, `["B"]`, `["C",["Loaf"]]`, `["D"]`} {
		if got := parts[i].Get("value.[text,embed.images.#.alt]").Raw; got != want {
			t.Errorf("part %d = %s, want %s", i+1, got, want)
		}
		if reply := parts[i].Get("value.reply"); i > 0 && (reply.Get("root.[uri,cid]").Raw != parts[0].Get("[uri,cid]").Raw || reply.Get("parent.[uri,cid]").Raw != parts[i-1].Get("[uri,cid]").Raw) {
			t.Errorf("part %d replies to %s", i+1, reply.Raw)
		}
	}
}

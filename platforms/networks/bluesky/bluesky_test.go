package bluesky_test

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/bluesky"
	"postern/platforms/networks/bluesky/blueskytest"
)

func TestSuite(t *testing.T) {
	platformtest.Suite(t, blueskytest.Fixture(), blueskytest.Cases(t)...)
}

type rig struct {
	*platformtest.Rig
	*testing.T
	fake *blueskytest.Fake
}

func run(t *testing.T, name string, test func(rig)) { runOn(t, "", name, test) }

func runOn(t *testing.T, server, name string, test func(rig)) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			fixture := blueskytest.Fixture()
			fixture.Login.Account.Server = server
			connected := platformtest.New(t, fixture)
			test(rig{connected, t, connected.Fake.(*blueskytest.Fake)})
		})
	})
}

// send publishes a post and returns its last record.
func (r rig) send(post platforms.Post) blueskytest.Record {
	r.Helper()
	if outcome := r.Publish(post); outcome.Status != platforms.Posted {
		r.Fatalf("outcome %+v", outcome)
	}
	posts := r.fake.Posts()
	return posts[len(posts)-1].Record
}

func (r rig) wantFailure(post platforms.Post, kind platforms.Kind, words string) {
	r.Helper()
	if outcome := r.Publish(post); outcome.Status != platforms.Failed || outcome.Kind != kind || !strings.Contains(outcome.Text(), words) {
		r.Errorf("outcome %+v, want a failure of kind %d that says %q", outcome, kind, words)
	}
}

// answer takes the fake's place for the next requests whose path ends so.
func (r rig) answer(path string, times int, handle func(http.ResponseWriter, *http.Request)) {
	r.Intercept = func(w http.ResponseWriter, request *http.Request) error {
		if strings.HasSuffix(request.URL.Path, path) && times > 0 {
			times--
			handle(w, request)
		} else {
			r.fake.ServeHTTP(w, request)
		}
		return nil
	}
}

func reply(status int, body string) func(http.ResponseWriter, *http.Request) {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", http.DetectContentType([]byte(body)))
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func (r rig) count(path string) int {
	return len(slices.DeleteFunc(slices.Clone(r.Requests), func(sent platformtest.Request) bool { return !strings.HasSuffix(sent.URL.Path, path) }))
}

func withOption(post platforms.Post, name string, value any) platforms.Post {
	post.Options = post.Options.With(name, value)
	return post
}

func TestAcceptance(t *testing.T) {
	const family = "👩‍👩‍👧‍👦" // 25 bytes
	hello := platformtest.Text("Hello")
	for name, tt := range map[string]struct {
		post platforms.Post
		want string
	}{
		"300 flags":         {platformtest.Text(strings.Repeat("🇧🇷", 300)), ""},
		"301 letters":       {platformtest.Text(strings.Repeat("a", 301)), "301 of 300"},
		"3,000 bytes":       {platformtest.Text(strings.Repeat(family, 120)), ""},
		"3,025 bytes":       {platformtest.Text("a", strings.Repeat(family, 121)), "(part 2) is too long for Bluesky: 3025 of 3,000 bytes"},
		"a heavy comment":   {platforms.Post{Parts: hello.Parts, FirstComment: strings.Repeat(family, 121)}, "first_comment is too long"},
		"three languages":   {withOption(hello, "langs", []string{"en", "pt-BR", "zh-Hant"}), ""},
		"four languages":    {withOption(hello, "langs", []string{"en", "de", "fr", "es"}), "at most 3"},
		"a language's name": {withOption(hello, "langs", []string{"English"}), "not a language code"},
		"an unknown label":  {withOption(hello, "labels", []string{"spoiler"}), "no label"},
		"QuickTime":         {platformtest.WithMedia("", platforms.Media{Type: platforms.QuickTime}), "takes video/mp4"},
		"an animation":      {platformtest.WithMedia("", platforms.Media{Type: platforms.GIF, Animated: true}), "would not play it"},
		"eleven images":     {platformtest.WithMedia("", slices.Repeat([]platforms.Media{{Type: platforms.JPEG}}, 11)...), "at most 10"},
	} {
		if got := bluesky.Network.Problems(platforms.Account{}, tt.post).For(platformtest.Agent); !strings.Contains(got, tt.want) || (got == "") != (tt.want == "") {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
	}
}

func TestRecords(t *testing.T) {
	run(t, "options and the permalink", func(r rig) {
		record := r.send(withOption(withOption(platformtest.Text("Pão"), "langs", []string{"pt-BR"}), "labels", []string{"nudity", "nudity"}))
		if !slices.Equal(record.Langs, []string{"pt-BR"}) || len(record.Labels.Values) != 1 || record.Labels.Values[0].Val != "nudity" {
			r.Errorf("record %+v", record)
		}
		uri := r.fake.Posts()[0].URI
		if got := r.Progress.Receipts()[0]; got.ID != uri || got.URL != "https://bsky.app/profile/"+blueskytest.DID+"/post/"+uri[len(uri)-13:] {
			r.Errorf("receipt %+v", got)
		}
	})
	run(t, "an outage delays a mention, and an unknown handle is plain text", func(r rig) {
		r.answer("resolveHandle", 2, reply(502, `{"error":"UpstreamFailure"}`))
		facets := r.send(platformtest.Text("🍞 @nobody.test @Mill.bsky.social")).Facets
		if len(facets) != 1 || facets[0].Features[0].DID != blueskytest.OtherDID || facets[0].Index.ByteStart != 18 || facets[0].Index.ByteEnd != 35 {
			r.Errorf("facets %+v", facets)
		}
	})
}

func TestRecovery(t *testing.T) {
	run(t, "a thread resumes at the part that was refused", func(r rig) {
		thread := platformtest.Text("A", "B", "C")
		thread.FirstComment = "D"
		r.answer("putRecord", 3, func(w http.ResponseWriter, request *http.Request) {
			if len(r.fake.Posts()) == 2 {
				r.fake.Refuse(w)
			} else {
				r.fake.ServeHTTP(w, request)
			}
		})
		r.wantFailure(thread, platforms.Refused, "Parts 1 to 2 are live")
		r.Retry(thread)
		posts := r.fake.Posts()
		if len(posts) != 4 || posts[0].Record.Reply != nil {
			r.Fatalf("posts %+v", posts)
		}
		for i, post := range posts[1:] {
			if post.Record.Reply.Root != posts[0].Ref || post.Record.Reply.Parent != posts[i].Ref {
				r.Errorf("%s replies to %+v", post.Record.Text, post.Record.Reply)
			}
		}
	})
	run(t, "sending an unconfirmed post again makes no copy", func(r rig) {
		post := platformtest.Text("Oat bread today")
		r.Intercept = func(_ http.ResponseWriter, request *http.Request) error {
			r.fake.ServeHTTP(httptest.NewRecorder(), request)
			return platformtest.ErrLostReply
		}
		if outcome := r.Publish(post); outcome.Status != platforms.Unconfirmed {
			r.Fatalf("outcome %+v", outcome)
		}
		first := r.fake.Posts()[0].Ref
		r.Intercept = nil
		if outcome := r.Retry(post); outcome.Status != platforms.Posted || len(r.fake.Posts()) != 1 || r.fake.Posts()[0].Ref != first {
			r.Errorf("outcome %+v with %+v", outcome, r.fake.Posts())
		}
	})
	run(t, "a rate limit is waited out, and the post is dated after it", func(r rig) {
		want := time.Now().Add(5 * time.Minute)
		r.answer("putRecord", 1, func(w http.ResponseWriter, _ *http.Request) { r.fake.Throttle(w) })
		if got := r.send(platformtest.Text("Hello")).CreatedAt; !got.Equal(want) || r.count("putRecord") != 2 {
			r.Errorf("dated %v after %d tries, want %v", got, r.count("putRecord"), want)
		}
	})
	run(t, "a takedown asks for no reconnect", func(r rig) {
		r.answer("putRecord", 1, reply(401, `{"error":"AccountTakedown","message":"Account has been taken down"}`))
		r.wantFailure(platformtest.Text("Hello"), platforms.Refused, "taken down")
	})
	run(t, "a reply with no id is looked up", func(r rig) {
		r.answer("putRecord", 1, reply(200, `{}`))
		r.send(platformtest.Text("Hello"))
		if r.count("getRecord") == 0 {
			r.Error("there was no look-up")
		}
	})
}

func TestAnalytics(t *testing.T) {
	run(t, "analytics leave out views and deleted posts", func(r rig) {
		r.send(platformtest.Text("Hello"))
		uri := r.fake.Posts()[0].URI
		all, err := bluesky.Network.Analytics.Read(r.Context(), r.Actor, []string{uri + "gone", uri})
		if got := all[uri]; err != nil || len(all) != 1 || got.Views != nil || *got.Likes != 7 || *got.Comments != 2 || *got.Shares != 4 {
			r.Errorf("got %+v, %v", all, err)
		}
	})
}

func TestMedia(t *testing.T) {
	photo, clip := platformtest.Image(t, 40, 30), platformtest.Video(t, 5000)
	photo.Alt, clip.Alt = "A loaf", "Kneading"
	video := platformtest.WithMedia("", clip)
	wantVideo := func(r rig) {
		embed := r.send(video).Embed
		if !platformtest.IsVideo(r.fake.Content(embed.Video), 5000) || embed.Alt != "Kneading" || *embed.AspectRatio != (blueskytest.Shape{Width: 1080, Height: 1920}) {
			r.Errorf("embed %+v", embed)
		}
	}
	run(t, "four images, then a gallery, and no card", func(r rig) {
		four := r.send(platformtest.WithMedia(blueskytest.Page, slices.Repeat([]platforms.Media{photo}, 4)...)).Embed.Images
		five := r.send(platformtest.WithMedia("", slices.Repeat([]platforms.Media{photo}, 5)...)).Embed.Items
		if len(four) != 4 || len(five) != 5 || r.count("/menu") != 0 {
			r.Fatalf("%d images and %d items", len(four), len(five))
		}
		for _, got := range slices.Concat(four, five) {
			if *got.Alt != "A loaf" || *got.AspectRatio != (blueskytest.Shape{Width: 40, Height: 30}) {
				r.Errorf("image %+v", got)
			}
		}
	})
	run(t, "an upload that has lapsed is made again", func(r rig) {
		r.answer("putRecord", 1, func(w http.ResponseWriter, request *http.Request) {
			r.fake.DropBlobs()
			r.fake.ServeHTTP(w, request)
		})
		if r.send(platformtest.WithMedia("", photo)); r.count("uploadBlob") != 2 {
			r.Errorf("%d uploads", r.count("uploadBlob"))
		}
	})
	for server, uploadBlobs := range map[string]int{"": 0, "bsky.social": 0, "https://pds.example": 1} {
		runOn(t, server, "video on the server "+server, func(r rig) {
			if wantVideo(r); r.count("uploadBlob") != uploadBlobs || r.count("uploadVideo") != 1-uploadBlobs {
				r.Errorf("%d plain uploads and %d to the service", r.count("uploadBlob"), r.count("uploadVideo"))
			}
		})
	}
	run(t, "a forgotten video job is started again", func(r rig) {
		r.answer("getJobStatus", 1, reply(404, `{"error":"not_found"}`))
		wantVideo(r)
	})
	run(t, "a video that cannot be processed", func(r rig) {
		r.answer("getJobStatus", 1, reply(200, `{"jobStatus":{"jobId":"1","state":"JOB_STATE_FAILED","error":"Video is too long."}}`))
		r.wantFailure(video, platforms.Refused, "Video is too long. Nothing")
	})
	run(t, "the video service's refusal asks for no reconnect", func(r rig) {
		r.answer("uploadVideo", 1, reply(401, `{"jobStatus":{"error":"unconfirmed_email"}}`))
		r.wantFailure(video, platforms.Refused, "unconfirmed_email")
	})
}

func TestLinkCards(t *testing.T) {
	post := platformtest.Text("Today: " + blueskytest.Page + " and https://example.com")
	run(t, "the first link is previewed, with no token", func(r rig) {
		card := r.send(post).Embed.External
		if card.URI != blueskytest.Page || *card.Title != "Bread & buns" || *card.Description != "Baked at dawn" || !bytes.Equal(r.fake.Content(card.Thumb), platformtest.JPEG(60, 30)) {
			r.Errorf("card %+v", card)
		}
		for _, sent := range r.Requests {
			if sent.Host != blueskytest.Host && sent.Header.Get("Authorization") != "" {
				r.Errorf("a token went to %s", sent.URL)
			}
		}
	})
	run(t, "link_card false fetches nothing", func(r rig) {
		if record := r.send(withOption(post, "link_card", false)); record.Embed != nil || len(r.Requests) != 1 {
			r.Errorf("embed %+v after %d requests", record.Embed, len(r.Requests))
		}
	})
	run(t, "a 6 MB picture is shrunk", func(r rig) {
		noise := image.NewGray16(image.Rect(0, 0, 2000, 1500))
		_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
		var large strings.Builder
		_ = (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&large, noise)
		r.answer("loaf.jpg", 1, reply(200, large.String()))
		if thumb := r.send(post).Embed.External.Thumb; large.Len() < 6_000_000 || thumb == nil || thumb.Size > 1_000_000 {
			r.Errorf("%d bytes became %+v", large.Len(), thumb)
		}
	})
	run(t, "a page in Latin-1", func(r rig) {
		r.answer("/menu", 1, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/html; charset=iso-8859-1")
			_, _ = io.WriteString(w, "<title>\n P\xe3o\n quente</title>")
		})
		if card := r.send(post).Embed.External; *card.Title != "Pão quente" || card.Thumb != nil {
			r.Errorf("title %q, thumb %+v", *card.Title, card.Thumb)
		}
	})
	hang := func(_ http.ResponseWriter, request *http.Request) { <-request.Context().Done() }
	for name, tt := range map[string]struct {
		path   string
		handle func(http.ResponseWriter, *http.Request)
		card   bool
	}{
		"a missing page":       {"/menu", reply(404, "<html><title>Not found</title>"), false},
		"a page that hangs":    {"/menu", hang, false},
		"a title past the cap": {"/menu", reply(200, "<html>"+strings.Repeat(" ", 1<<20)+"<title>Late</title>"), false},
		"no HTML":              {"/menu", reply(200, "%PDF-1.7 <title>Menu</title>"), false},
		"a picture that hangs": {"loaf.jpg", hang, true},
		"a broken picture":     {"loaf.jpg", reply(200, "\xff\xd8\xff and no more of it"), true},
		"a refused upload":     {"uploadBlob", reply(413, `{"error":"PayloadTooLarge"}`), true},
	} {
		run(t, name+" does not fail the post", func(r rig) {
			r.answer(tt.path, 1, tt.handle)
			if embed := r.send(post).Embed; (embed != nil) != tt.card || tt.card && embed.External.Thumb != nil {
				r.Errorf("embed %+v", embed)
			}
		})
	}
}

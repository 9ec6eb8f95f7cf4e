//go:build outside

package web_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"postern/db"
	"postern/internal/test/apptest"
	"postern/internal/test/platformtest"
)

func TestAWeekIsReviewedFromAPhoneInChromium(t *testing.T) {
	s := newSite(t)
	front := httptest.NewServer(s.Server)
	defer front.Close()
	alerts := make(chan string, 100)
	s.Internet.Serve(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		alerts <- r.Header.Get("Click") + " " + string(bytes.ReplaceAll(body, []byte(`"`), []byte(" ")))
	}))

	s.join("users", "invite", "client", "--role", "reviewer")
	s.operator()
	s.Set("timezone", "Europe/Berlin")
	s.Set("rate_limits", "off")
	accounts := []string{s.Practice(), s.CLI("accounts", "add", "practice").Get("id").Str, s.CLI("accounts", "add", "practice").Get("id").Str}
	intern := s.Agent("--access", "draft")
	photo := intern.Upload("image/jpeg", platformtest.JPEG(960, 540))
	s.Set("public_url", front.URL)
	s.CLI("webhooks", "add", "https://ntfy.example/bakery", "--kind", "ntfy")
	// A batch for each day needs more taps than one for the week would.
	plan := func(day int) {
		var posts []apptest.Args
		for _, account := range accounts {
			post := apptest.TextPost(account, bakeryPosts[day], time.Duration(day+1)*24*time.Hour)
			if day == 1 {
				post = post.With(apptest.Args{"post_type": "image", "media_storage_path": photo})
			}
			posts = append(posts, post)
		}
		intern.Call("bulk_schedule", apptest.Args{"batch_id": fmt.Sprint("Day ", day+1), "posts": posts})
	}
	plan(2)
	s.Start()
	var link string
	select {
	case alert := <-alerts:
		link = regexp.MustCompile(regexp.QuoteMeta(front.URL) + `/[^\s\\]+`).FindString(alert)
	case <-time.After(time.Minute):
	}
	if !strings.Contains(link, "/review#") {
		t.Fatalf("the alert links to %q", link)
	}
	for _, day := range []int{0, 1, 3, 4} {
		plan(day)
	}
	inChromium(t, "phone.mjs", link, password, intern.Key)

	counts := map[db.Status]int{}
	for _, post := range s.allPosts() {
		counts[post.Status]++
	}
	if got := fmt.Sprint(counts); got != "map[cancelled:1 scheduled:17]" {
		t.Errorf("the posts ended as %s", got)
	}
}

func TestALongQueueIsReviewedPageByPageInChromium(t *testing.T) {
	s, intern, _ := reviewSite(t)
	front := httptest.NewServer(s.Server)
	defer front.Close()
	hourly(intern, "", 25)
	for _, ahead := range []time.Duration{time.Hour, 100 * time.Hour, 200 * time.Hour} {
		intern.Call("schedule_post", apptest.TextPost(s.Practice(), "Rye", ahead).With(apptest.Args{"batch_id": "spread"}))
	}
	inChromium(t, "review-pages.mjs", front.URL+review, password)
}

package app_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/posts"
	"postern/internal/test/apptest"
)

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// randomPosts stores posts of two accounts, and lists them by their time.
func randomPosts(a *apptest.App, random *rand.Rand, start db.Time, first, second string) []db.Post {
	var all []db.Post
	for i := range 80 {
		post := db.Post{
			AccountID: pick(random, first, second), BatchID: pick(random, "a", "b"), Author: pick(random, "ann", "bot"),
			Status: pick(random, db.Draft, db.Scheduled, db.Posted), ScheduledAt: start.Add(time.Duration(random.IntN(6)) * time.Hour),
			Content: db.Content{Text: fmt.Sprint(pick(random, "Loaf ", "Loaf é", "Loaf 1%"), i)},
		}
		post.ID = storedPost(a, post)
		all = append(all, post)
	}
	slices.SortStableFunc(all, func(a, b db.Post) int { return int(a.ScheduledAt - b.ScheduledAt) })
	return all
}

func matches(query posts.Query, post db.Post, from, to db.Time) bool {
	conditions := []bool{
		query.Statuses == nil || slices.Contains(query.Statuses, post.Status),
		query.BatchID == "" || query.BatchID == post.BatchID,
		query.Author == "" || query.Author == post.Author,
		query.AccountID == "" || query.AccountID == post.AccountID,
		strings.Contains(strings.ToLower(post.Text), strings.ToLower(query.Text)),
		query.From == "" || post.ScheduledAt >= from,
		query.To == "" || post.ScheduledAt <= to,
		!query.Sent || post.Status == db.Posted,
	}
	return !slices.Contains(conditions, false)
}

// Whichever index a filter leads to, every page but the last is full, and the pages hold each match once and in order.
func TestPagesHoldEveryMatchOnceAndInOrder(t *testing.T) {
	a := apptest.New(t, apptest.Options{})
	random, start := rand.New(rand.NewPCG(1, 2)), db.At(time.Now().Add(time.Hour).Truncate(time.Second))
	first := a.Practice()
	second := a.CLI("accounts", "add", "practice", "--handle", "second").Get("id").Str
	all := randomPosts(a, random, start, first, second)
	from, to := start.Add(time.Hour), start.Add(3*time.Hour+time.Minute)

	for range 400 {
		call := callAt(a, access.Read)
		query := posts.Query{
			Statuses: pick(random, nil, []db.Status{db.Draft}, []db.Status{db.Scheduled, db.Posted}),
			BatchID:  pick(random, "", "", "a"), Author: pick(random, "", "", "bot"), AccountID: pick(random, "", "", second),
			Text: pick(random, "", "", "lOAF 1", "*", "%", "oaf_", "É"), From: pick(random, "", from.String()), To: pick(random, "", to.String()),
			Sent: random.IntN(4) == 0, NewestFirst: random.IntN(2) == 0, Limit: 1 + random.IntN(9),
		}
		limited := random.IntN(3) == 0
		if limited {
			call.Key.Accounts = db.IDs{second}
		}
		var want, got []string
		for _, post := range all {
			if matches(query, post, from, to) && (!limited || post.AccountID == second) {
				want = append(want, post.ID)
			}
		}
		if query.NewestFirst {
			slices.Reverse(want)
		}
		for more := true; more; more = query.After != "" {
			page, err := app.ListPosts.Do(t.Context(), call, query)
			if err != nil {
				t.Fatal(err)
			}
			short := page.Next != "" && len(page.Posts) != query.Limit
			if short || (query.After != "" && len(page.Posts) == 0) {
				t.Fatalf("%+v: a page has %d posts", query, len(page.Posts))
			}
			for _, post := range page.Posts {
				got = append(got, post.ID)
			}
			query.After = page.Next
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%+v, limited %t: got %v, want %v", query, limited, got, want)
		}
	}
}

func TestWhatAPostWaitsForIsWordedForItsReader(t *testing.T) {
	a := apptest.New(t, apptest.Options{})
	id := storedPost(a, db.Post{Status: db.Scheduled, ScheduledAt: db.Now()})
	a.CLI("pause")
	call := callAt(a, access.Operator)
	for _, kind := range []phrase.Kind{phrase.Agent, phrase.Page} {
		call.Audience = access.AudienceIn(call.Workspace, kind)
		post, err := app.GetPost.Do(t.Context(), call, id)
		if want := call.Settings.WhyPaused().For(call.Audience); err != nil || want == "" || post.WaitingFor != want {
			t.Errorf("waiting_for is %q, want %q: %v", post.WaitingFor, want, err)
		}
	}
}

func TestOnePostsFiguresAreNeverThoseOfAPostSentWithIt(t *testing.T) {
	a := apptest.New(t, apptest.Options{})
	post := db.Post{Status: db.Posted, ScheduledAt: db.Now().Add(-time.Hour)}
	for _, id := range []string{storedPost(a, post), storedPost(a, post)} {
		rows, err := app.GetFigures.Do(t.Context(), callAt(a, access.Read), id)
		if err != nil || len(rows) != 1 || rows[0].ID != id {
			t.Errorf("the figures of %s are %+v: %v", id, rows, err)
		}
	}
}

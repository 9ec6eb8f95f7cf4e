package web_test

import (
	"fmt"
	"html"
	"net/http"
	"regexp"
	"slices"
	"testing"
	"time"

	"postern/db"
	"postern/internal/test/apptest"
)

// hourly makes drafts an hour apart from tomorrow on. With "" for the batch, each has its own.
func hourly(agent *apptest.Agent, batch string, count int) (ids []string) {
	for i := range count {
		post := apptest.TextPost(agent.App.Practice(), fmt.Sprint("Loaf ", batch, i), time.Duration(24+i)*time.Hour)
		if batch != "" {
			post = post.With(apptest.Args{"batch_id": batch})
		}
		ids = append(ids, agent.Call("schedule_post", post).Get("scheduleId").Str)
	}
	return ids
}

func reviewSite(t *testing.T) (*site, *apptest.Agent, *browser) {
	s := newSite(t)
	s.Set("rate_limits", "off")
	s.Set("daily_cap", "0")
	return s, s.Agent("--access", "draft"), s.join("users", "invite", "client", "--role", "reviewer")
}

func expectShown(t *testing.T, shown page, want ...[]string) {
	t.Helper()
	var got []string
	for _, match := range regexp.MustCompile(`data-post="([^"]+)"`).FindAllStringSubmatch(shown.Body.String(), -1) {
		got = append(got, match[1])
	}
	if all := slices.Concat(want...); !slices.Equal(got, all) {
		t.Errorf("the page shows %d drafts, want %d:\n%v\n%v", len(got), len(all), got, all)
	}
}

func (b *browser) followOnReview(shown page, label string) page {
	b.T.Helper()
	link := regexp.MustCompile(`href="(\?[^"]+)">` + label).FindStringSubmatch(shown.Body.String())
	if link == nil {
		b.T.Fatalf("no link says %q", label)
	}
	return b.get(review + html.UnescapeString(link[1])).is(http.StatusOK)
}

func TestReviewPagesShowEachBatchWholeAndOnce(t *testing.T) {
	s, intern, client := reviewSite(t)
	week, singles := hourly(intern, "week", 25), hourly(intern, "", 17)

	first := client.get(review).is(http.StatusOK, "42 drafts wait in all", "For the whole batch")
	expectShown(t, first, week)
	second := client.followOnReview(first, "More drafts")
	expectShown(t, second, singles[:15])
	expectShown(t, client.followOnReview(second, "More drafts").lacks("More drafts"), singles[15:])

	client.press(second, "Approve all 15 on this page", 0).is(http.StatusOK, "Approved 15 posts", "27 drafts wait in all")
	s.expectStatuses([]string{week[0], singles[14], singles[15]}, db.Draft, db.Scheduled, db.Draft)
	expectShown(t, client.get(review+"?after=nonsense"), week)
}

func TestMovingAPagesLastDraftHidesNoOther(t *testing.T) {
	s, intern, _ := reviewSite(t)
	ids, operator := hourly(intern, "", 17), s.operator()
	first := operator.get(review)
	// The script takes the draft's new version from the answer.
	expectShown(t, operator.press(first, "Save", 14, "time", "2099-01-01T09:00"), ids[:14], ids[15:16], ids[14:15])
	expectShown(t, operator.followOnReview(first, "More drafts"), ids[15:], ids[14:15])
}

func TestDraftsThatWereSentBackLeaveRoomForOthers(t *testing.T) {
	_, intern, client := reviewSite(t)
	week, singles := hourly(intern, "week", 20), hourly(intern, "", 21)
	client.press(client.get(review), "Send all back", 0, "note", "Shorter")
	expectShown(t, client.get(review).is(http.StatusOK, "21 drafts wait in all"), singles[:15], week)
}

func TestAVeryLongBatchSaysThatItIsShownInPieces(t *testing.T) {
	s, intern, client := reviewSite(t)
	ids := hourly(intern, "year & more", 102)
	first := client.get(review).is(http.StatusOK, "part of the batch").lacks("For the whole batch")
	expectShown(t, first, ids[:100])
	expectShown(t, client.followOnReview(first, "More of this batch").lacks("For the whole batch"), ids[100:])
	client.press(first, "Approve these 100", 0).is(http.StatusOK, "Approved 100 posts", "For the whole batch")
	s.expectStatuses(ids[99:], db.Scheduled, db.Draft, db.Draft)
}

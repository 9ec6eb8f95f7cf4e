package linkedin_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/linkedin"
	"postern/platforms/networks/linkedin/linkedintest"
)

func TestMetrics(t *testing.T) {
	read := linkedin.Network.Analytics.Read
	platformtest.Run(t, "a deleted post spoils none of a Page's", linkedintest.PageFixture(), func(t *testing.T, rig *platformtest.Rig) {
		ids, want := []string{"urn:li:share:1"}, map[string]platforms.Figures{}
		for _, c := range linkedintest.PageCases(t) {
			rig.Publish(c.Post)
			id := rig.Progress.Receipts()[0].ID
			ids = append(ids, id)
			want[id] = platforms.Figures{Views: new(int64(120)), Likes: new(int64(7)), Comments: new(int64(0)), Shares: new(int64(2))}
		}
		got, err := read(t.Context(), rig.Actor, ids)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Error(err, diff)
		}
	})
	platformtest.Run(t, "a self-serve member has none", linkedintest.Fixture(), func(t *testing.T, rig *platformtest.Rig) {
		got, err := read(t.Context(), rig.Actor, []string{"urn:li:share:1", "urn:li:share:2"})
		if err != nil || len(got) != 0 || len(rig.Requests) != 1 {
			t.Errorf("%v, %v after %d requests", got, err, len(rig.Requests))
		}
	})
	platformtest.Run(t, "a member with the scope has them", linkedintest.Fixture(), func(t *testing.T, rig *platformtest.Rig) {
		rig.Intercept = func(w http.ResponseWriter, r *http.Request) error {
			if !strings.Contains(r.URL.RawQuery, "entity=(ugc:urn%3Ali%3AugcPost%3A2)") {
				w.WriteHeader(http.StatusNotFound)
				return nil
			}
			counts := map[string]*int{"IMPRESSION": new(50), "REACTION": new(4), "COMMENT": new(1)}
			platformtest.Answer(w, 200, `{"elements":[{"count":%s}]}`, counts[r.URL.Query().Get("queryType")])
			return nil
		}
		got, err := read(t.Context(), rig.Actor, []string{"urn:li:share:1", "urn:li:ugcPost:2"})
		want := map[string]platforms.Figures{"urn:li:ugcPost:2": {Views: new(int64(50)), Likes: new(int64(4)), Comments: new(int64(1))}}
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Error(err, diff)
		}
	})
}

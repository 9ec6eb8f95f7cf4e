package web_test

import (
	"net/http"
	"testing"
	"testing/synctest"
)

// Each account passes its own dry run here, so only the one transaction can hold the first post back.
func TestTheDailyCapRefusesTheComposersWholeBatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite(t)
		first := s.Practice()
		second := s.CLI("accounts", "add", "practice").Get("id").Str
		s.Set("daily_cap", "1")
		s.operator().post(home+"/compose", "account", first, "account", second, "time", "2000-01-02T09:00", "do", "send", "text0", "Rye").
			is(http.StatusBadRequest, "Nothing was stored", "daily cap")
		if posts := s.allPosts(); len(posts) > 0 {
			t.Errorf("it stored %+v", posts)
		}
	})
}

func TestTheComposerTakesOnlyPlainText(t *testing.T) {
	s := newSite(t)
	b := s.operator()
	for _, text := range []string{"a\x00b", "a\xffb"} {
		b.post(home+"/compose", "account", s.Practice(), "do", "draft", "text0", "Rye", "first_comment", text).
			is(http.StatusBadRequest, "The first comment holds a NUL")
	}
}

package youtube_test

import (
	"strings"
	"testing"
	"time"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/youtube/youtubetest"
)

func TestARetryUsesTheUploadAgainIfItStillFits(t *testing.T) {
	for name, tt := range map[string]struct {
		meanwhile func(*youtubetest.Fake, *platforms.Post)
		videos    int
		warns     bool
	}{
		"nothing changed":  {func(*youtubetest.Fake, *platforms.Post) {}, 1, false},
		"another privacy":  {func(_ *youtubetest.Fake, p *platforms.Post) { p.Options = p.Options.With("privacy", "unlisted") }, 1, false},
		"another title":    {func(_ *youtubetest.Fake, p *platforms.Post) { p.Title = "Spelt" }, 2, true},
		"the copy is gone": {func(fake *youtubetest.Fake, _ *platforms.Post) { fake.Videos = nil }, 1, false},
	} {
		t.Run(name, func(t *testing.T) {
			platformtest.WithFake(t, youtubetest.Fixture(), func(t *testing.T, rig *platformtest.Rig, fake *youtubetest.Fake) {
				post := youtubetest.Cases(t)[0].Post
				fake.Privacy = "private"
				if outcome := rig.Publish(post); outcome.Status != platforms.Failed || len(fake.Videos) != 1 {
					t.Fatalf("the first try left %d videos: %+v", len(fake.Videos), outcome)
				}
				first := fake.Videos[0].ID
				fake.Privacy = ""
				tt.meanwhile(fake, &post)
				time.Sleep(time.Minute) // on synctest's clock
				outcome := rig.Retry(post)
				if outcome.Status != platforms.Posted || len(fake.Videos) != tt.videos || len(fake.Published()) != 1 {
					t.Errorf("%+v, with %d videos of which %d are visible", outcome, len(fake.Videos), len(fake.Published()))
				}
				if warned := strings.Contains(strings.Join(rig.Progress.Warnings, " "), first); warned != tt.warns {
					t.Errorf("warnings %q", rig.Progress.Warnings)
				}
			})
		})
	}
}

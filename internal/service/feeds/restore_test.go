package feeds_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"postern/platforms/networks/mastodon/mastodontest"
)

func TestARestoreOffersAnArticleOnlyToTheAccountsThatLackIt(t *testing.T) {
	withBlog(t, mastodontest.Fixture(), func(b *blog) {
		b.add("--to", b.Practice())
		backup, restored := filepath.Join(t.TempDir(), "b.zip"), t.TempDir()
		b.CLI("backup", backup)
		b.write("Rye", "")
		for _, post := range b.CLI("feeds", "check").Get("0.new_articles.0.posts").Array() {
			if b.stored(post).AccountID == b.account {
				b.CLI("posts", "approve", post.Get("id").Str)
			}
		}
		b.RunAfter(0, time.Minute)
		b.wantLive(1)
		time.Sleep(time.Hour)

		if err := os.CopyFS(restored, os.DirFS(b.Dir)); err != nil {
			t.Fatal(err)
		}
		b.CLI("restore", backup, "--force", "--data", restored)
		b.CLI("resume", "--data", restored)
		made := b.CLI("feeds", "check", "--data", restored).Get("0.new_articles.0.posts").Array()
		if len(made) != 1 {
			t.Fatalf("the feed made %v", made)
		}
		b.Contains(made[0].Raw, b.Practice())
	})
}

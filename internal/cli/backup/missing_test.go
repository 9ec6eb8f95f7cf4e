package backup_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"postern/internal/test/apptest"
	"postern/internal/test/platformtest"
	"postern/platforms/networks/bluesky/blueskytest"
)

func TestWhatLacksAFileIsWrittenAndSaysSo(t *testing.T) {
	for name, spoil := range map[string]func(string) error{
		"gone":      os.Remove,
		"cut short": func(file string) error { return os.Truncate(file, 10) },
	} {
		with(t, blueskytest.Fixture(), func(t *testing.T, i *install) {
			_, lost := i.imagePost("Lost", time.Hour)
			id, _ := i.imagePost("Whole", 2*time.Hour)
			must(0, spoil(filepath.Join(i.MediaDir(), lost)))
			dir := t.TempDir()
			for file, command := range map[string][]string{
				"backup.zip": {"backup"}, "export.zip": {"workspaces", "export", "default"}, "posts.csv": {"posts", "export"},
			} {
				output := i.Try("", append(command, filepath.Join(dir, file))...)
				if output.Status != 1 {
					t.Errorf("%s: %s gave %+v", name, command, output)
				}
				i.Contains(output.Err, "incomplete", lost)
				must(os.Stat(filepath.Join(dir, file)))
			}
			i.Contains(i.Try("", "doctor").Out, "Media files are missing: 1")
			if review := i.restore(filepath.Join(dir, "backup.zip")); review.Get("missing_media_files").Int() != 1 {
				t.Errorf("%s: the review is %s", name, review)
			}
			i.agent.Expect(id, "scheduled")
		})
	}
}

func TestAFileThatIsNotOnDiskIsRefusedOnEveryPath(t *testing.T) {
	with(t, blueskytest.Fixture(), func(_ *testing.T, i *install) {
		failed, _ := i.imagePost("Failed", time.Minute)
		i.RunAfter(7*time.Hour, moment)
		due, _ := i.imagePost("Due", time.Minute)
		queued, _ := i.imagePost("Queued", time.Hour)
		cancelled, _ := i.imagePost("Cancelled", 2*time.Hour)
		i.CLI("posts", "cancel", cancelled)
		draft, _ := i.imagePost("Draft", 3*time.Hour)
		i.agent.Call("update_post", apptest.Args{"post_id": draft, "draft": true})
		fresh := i.agent.PostOf(i.account, i.network, "image", "Fresh")
		must(0, os.RemoveAll(i.MediaDir()))

		const words = "no longer on disk"
		i.agent.Refused("schedule_post", fresh.With(apptest.Args{"scheduled_at": in(day)}), words)
		i.agent.Refused("update_post", apptest.Args{"post_id": queued, "description": "Changed"}, words)
		moved := i.agent.Try("reschedule_posts", apptest.Args{"post_ids": []string{queued}, "new_scheduled_time": in(day)})
		i.Contains(moved.Raw, words)
		for verb, id := range map[string]string{"retry": failed, "resume": cancelled, "approve": draft} {
			output := i.Try("", "posts", verb, id)
			i.Contains(output.Out+output.Err, words)
		}
		i.RunAfter(time.Minute, moment)
		i.Contains(i.agent.Expect(due, "failed").Raw, "Attach it again")

		must(0, os.RemoveAll(i.MediaDir()))
		again := i.agent.Upload("image/jpeg", platformtest.JPEG(400, 400))
		i.agent.Call("update_post", apptest.Args{"post_id": queued, "media_storage_path": again})
		i.RunAfter(time.Hour, moment)
		i.wantPublished("Queued")
	})
}

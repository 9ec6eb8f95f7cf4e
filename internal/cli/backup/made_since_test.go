package backup_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"postern/internal/test/apptest"
	"postern/platforms/networks/bluesky/blueskytest"
	"postern/platforms/networks/discord/discordtest"
	"postern/platforms/networks/mastodon/mastodontest"
)

// postNow has the agent post at once, with a key unless that is empty.
func (i *install) postNow(text, key string) string {
	i.T.Helper()
	args := apptest.Args{"social_account_id": i.account, "description": text}
	if key != "" {
		args["idempotency_key"] = key
	}
	id := i.agent.Call("post_now", args).Get("event_id").Str
	i.RunAfter(0, moment)
	return id
}

func (i *install) textArgs(text string, after time.Duration) apptest.Args {
	return apptest.TextPost(i.account, text, after).With(apptest.Args{"platform": i.network})
}

func (i *install) scheduleWithKey(text, key string, after time.Duration) string {
	i.T.Helper()
	return i.agent.Call("schedule_post", i.textArgs(text, after).With(apptest.Args{"idempotency_key": key})).Get("scheduleId").Str
}

func TestACallRepeatedAfterARestoreIsADuplicate(t *testing.T) {
	with(t, discordtest.Fixture(), func(t *testing.T, i *install) {
		backup := i.backUp()
		keyed, plain := i.postNow("Keyed", "k"), i.postNow("Plain", "")
		unsent := i.post("Unsent", in(day))

		// Each post counts once, however many of the replaced folders have it.
		for range 2 {
			review := i.restore(backup)
			i.CLI("resume")
			if i.postNow("Keyed", "k") != keyed || i.postNow("Plain", "") != plain {
				t.Error("a repeated call made a new post")
			}
			i.wantPublished("Keyed", "Plain")
			i.Contains(review.Raw, `"posts_sent_since":2`)
		}
		i.refuses(i.Try("", "posts", "show", unsent), "not found")
		i.CLI("posts", "unpublish", keyed, plain)
		i.wantPublished()
	})
}

func TestACallForAPostThatAPersonRewordedIsADuplicateAfterARestore(t *testing.T) {
	with(t, discordtest.Fixture(), func(_ *testing.T, i *install) {
		backup, call := i.backUp(), i.textArgs("The agent's words", 2*time.Minute)
		id := i.agent.Call("schedule_post", call).Get("scheduleId").Str
		i.CLI("posts", "edit", id, "--text", "A person's words")
		i.RunAfter(2*time.Minute, moment)
		i.restore(backup)
		i.CLI("resume")
		i.postNow("The agent's words", "")
		i.wantPublished("A person's words")
	})
}

func TestAnImportRepeatedAfterARestoreSendsOnlyTheRest(t *testing.T) {
	with(t, discordtest.Fixture(), func(t *testing.T, i *install) {
		backup, file := i.backUp(), filepath.Join(t.TempDir(), "posts.csv")
		must(0, os.WriteFile(file, []byte("text,time\nFirst,"+in(time.Minute)+"\nSecond,"+in(time.Hour)+"\n"), 0o600))
		i.CLI("posts", "import", file, "--to", i.account)
		i.moveEarlier(i.CLI("posts", "list", "--status", "scheduled").Get(`#(scheduled_at%"*T00:01*").id`).Str)

		i.restore(backup)
		i.CLI("resume")
		i.CLI("posts", "import", file, "--to", i.account)
		i.RunAfter(time.Hour, time.Minute)
		i.wantPublished("First", "Second")
	})
}

func TestAPostMadeAfterTheBackupStaysInDoubtOrTakenDown(t *testing.T) {
	with(t, discordtest.Fixture(), func(_ *testing.T, i *install) {
		backup := i.backUp()
		removed := i.postNow("Removed", "")
		i.CLI("posts", "unpublish", removed)
		i.loseReplies()
		doubted := i.post("Doubted", in(time.Second))
		i.RunAfter(time.Second, moment)
		i.Internet.Serve(i.fake)

		i.restore(backup)
		i.CLI("resume")
		i.agent.Refused("post_now", apptest.Args{"social_account_id": i.account, "description": "Removed"}, "a person took it down")
		i.agent.Refused("post_now", apptest.Args{"social_account_id": i.account, "description": "Doubted"}, "may already be public")
		i.agent.Expect(doubted, "unconfirmed")
	})
}

func TestPostsMadeAfterTheBackupOutliveTheirFiles(t *testing.T) {
	with(t, blueskytest.Fixture(), func(_ *testing.T, i *install) {
		backup := i.backUp()
		live, _ := i.imagePost("Live", time.Minute)
		i.RunAfter(time.Minute, moment)
		doubted, _ := i.imagePost("Doubted", time.Minute)
		i.loseReplies()
		i.RunAfter(time.Minute, moment)
		i.agent.Expect(doubted, "processing")
		i.Internet.Serve(i.fake)

		i.restore(backup)
		i.CLI("resume")
		i.RunAfter(time.Minute, time.Minute)
		i.agent.Expect(doubted, "unconfirmed")
		i.CLI("posts", "unpublish", live)
		i.wantPublished("Doubted")
	})
}

func TestADeletedPostThatWasMadeAgainAndSentWaitsForAPerson(t *testing.T) {
	with(t, blueskytest.Fixture(), func(t *testing.T, i *install) {
		first := i.scheduleWithKey("Rye", "k", time.Hour)
		backup := i.backUp()
		i.agent.Call("delete_scheduled_posts", apptest.Args{"post_ids": []string{first}})
		second := i.scheduleWithKey("Rye", "k", time.Minute)
		i.RunAfter(time.Minute, moment)

		i.restore(backup)
		i.CLI("resume")
		if i.scheduleWithKey("Rye", "k", time.Minute) != second {
			t.Error("the key does not name the post that went out")
		}
		i.RunAfter(time.Hour, time.Minute)
		i.wantPublished("Rye")
		i.Contains(i.agent.Expect(first, "draft").Get("approval_reason").Str, second)
	})
}

func TestARepeatsPostsKeepTheirIDsAndAreNotMadeAgain(t *testing.T) {
	with(t, mastodontest.Fixture(), func(_ *testing.T, i *install) {
		i.post("Daily", in(time.Minute), "--repeat", "daily", "--timezone", "UTC")
		backup := i.backUp()
		i.RunAfter(time.Minute, time.Minute)
		moved := i.CLI("posts", "list", "--status", "scheduled").Get("0.id").Str
		i.moveEarlier(moved)
		i.RunAfter(day, time.Minute)

		i.restore(backup)
		i.CLI("resume")
		i.RunAfter(11*time.Minute, time.Minute)
		i.agent.Expect(moved, "posted")
		i.shows("#", "0", "posts", "list", "--status", "draft")
		i.RunAfter(day, time.Minute)
		i.wantPublished("Daily", "Daily", "Daily")
	})
}

func TestARestoreSaysWhatWentToAccountsThatTheBackupLacks(t *testing.T) {
	with(t, mastodontest.Fixture(), func(_ *testing.T, i *install) {
		backup := i.backUp()
		i.account, i.fake = i.Connect(discordtest.Fixture())
		i.postNow("Elsewhere", "")
		i.Contains(i.restore(backup).Raw, `"posts_sent_since":0`, `"posts_sent_and_not_kept":1`)
	})
}

func TestAKeyThatTwoAccountsUseKeepsBothItsPosts(t *testing.T) {
	with(t, discordtest.Fixture(), func(t *testing.T, i *install) {
		practice := i.Practice()
		i.agent = i.Agent("--accounts", i.account)
		other, call := i.Agent("--accounts", practice), apptest.TextPost(practice, "Oat", time.Minute).With(apptest.Args{"idempotency_key": "k"})
		waiting := i.scheduleWithKey("Rye", "k", day)
		backup := i.backUp()
		other.Call("schedule_post", call)
		i.RunAfter(time.Minute, moment)

		i.restore(backup)
		if i.scheduleWithKey("Rye", "k", 2*day) != waiting {
			t.Error("a repeated call made a new post")
		}
	})
}

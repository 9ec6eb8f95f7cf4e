package posts_test

import (
	"strings"
	"testing"
	"time"

	"postern/db"
	"postern/internal/service/alerts"
	"postern/internal/service/posts"
)

func (d *desk) pause(on bool) {
	d.Write(func(tx *db.Tx) error { return d.Settings.SetPaused(tx, db.FolderScope, on) })
}

func (d *desk) keptBack(id, words string) {
	d.t.Helper()
	if obstacle := d.advance(id); obstacle == nil || !strings.Contains(obstacle.Error(), words) {
		d.t.Errorf("the obstacle is %v, want %q", obstacle, words)
	}
	d.expect(id, db.Scheduled)
}

func TestAPauseKeepsAPostUntilItEnds(t *testing.T) {
	atDesk(t, func(d *desk) {
		id := d.add(aPerson, posts.Request{})
		d.pause(true)
		d.keptBack(id, "paused")
		d.pause(false)
		_ = d.advance(id)
		d.expect(id, db.Posted)
	})
}

func TestTheHoldCountsFromAnAgentsLastChange(t *testing.T) {
	atDesk(t, func(d *desk) {
		d.Set("hold", "10m")
		own, agents := d.add(aPerson, posts.Request{}), d.add(publisher, posts.Request{})
		_ = d.advance(own)
		d.expect(own, db.Posted)
		time.Sleep(9 * time.Minute)
		d.check(d.act(publisher, posts.ToEdit, agents))
		time.Sleep(9 * time.Minute)
		d.keptBack(agents, "hold")
		time.Sleep(time.Minute)
		_ = d.advance(agents)
		d.expect(agents, db.Posted)
	})
}

func TestALatePostIsMissedAndARefusedOneIsNot(t *testing.T) {
	atDesk(t, func(d *desk) {
		events := d.WatchEvents()
		d.postIn(db.Failed)
		id := d.add(aPerson, posts.Request{})
		d.pause(true)
		time.Sleep(d.caller(aPerson).Settings.LateLimit + time.Second)
		_ = d.advance(id)
		d.Contains(d.expect(id, db.Failed).Error, "missed: ", "paused", "Nothing was published.")
		var reasons []string
		for _, event := range events(alerts.PostFailed) {
			reasons = append(reasons, string(event.Data))
		}
		d.Contains(strings.Join(reasons, " "), `"reason":"missed"`, `"reason":"refused"`)
	})
}

func TestWithdrawalStopsOnlyThatAgentsUnapprovedWork(t *testing.T) {
	atDesk(t, func(d *desk) {
		want := map[string]db.Status{}
		for before, after := range map[db.Status]db.Status{
			db.Scheduled: db.Draft, db.Processing: db.Draft, db.Posted: db.Posted, db.Unconfirmed: db.Unconfirmed, db.Removed: db.Removed,
		} {
			want[d.postIn(before)] = after
		}
		approved, edited := d.postIn(db.Draft), d.add(aPerson, dueInAnHour())
		d.check(d.act(aPerson, posts.ToApprove, approved))
		d.check(d.act(publisher, posts.ToEdit, edited))
		want[approved], want[edited], want[d.add(aPerson, dueInAnHour())] = db.Scheduled, db.Draft, db.Scheduled
		failed, cancelled := d.postIn(db.Failed), d.postIn(db.Cancelled)

		workspace := d.Workspace().ID
		d.Write(func(tx *db.Tx) error {
			done, err := d.Posts.Withdraw(tx, workspace, publisher.key)
			if done != (posts.Withdrawal{Posts: 3}) {
				t.Errorf("withdrew %+v", done)
			}
			return err
		})
		d.check(d.do(aPerson, d.Posts.Retry, failed))
		d.check(d.do(aPerson, d.Posts.Resume, cancelled))
		want[failed], want[cancelled] = db.Draft, db.Draft
		for id, status := range want {
			d.expect(id, status)
		}
	})
}

package systemtest

import (
	"fmt"
	"time"

	"postern/db"
	"postern/internal/test/apptest"
)

// repeatUnderCap asks for more repeats and posts than the cap allows, and runs
// a moment late each day. With nothing else in the way, all that was accepted must go out.
func (m *machine) repeatUnderCap() {
	m.Stop()
	time.Sleep(50 * time.Hour)
	m.ledger.calm, m.paused, m.hold = true, false, 0
	m.Set("hold", "0s")
	m.Write(func(tx *db.Tx) error { return m.Settings.SetPaused(tx, db.FolderScope, false) })
	m.RunAfter(0, 15*time.Second)
	time.Sleep(25 * time.Hour)

	const days = 3
	account, start, earlier := pick(m, m.accounts...), time.Now(), len(m.ids)
	for range 3 * machineCap {
		post := apptest.TextPost(account[0], fmt.Sprint("capped ", m.random.Int()), time.Minute+time.Duration(m.random.IntN(days))*24*time.Hour)
		if m.random.IntN(2) == 0 {
			post = post.With(args{"repeat": args{"days": "daily"}, "timezone": "UTC"})
		}
		m.note(m.boss, m.boss.Try("schedule_post", post.With(args{"platform": account[1]})))
	}
	for day := range days {
		late := pick(m, 0, time.Second, 7*time.Second)
		m.RunAfter(time.Until(start.Add(time.Duration(day)*24*time.Hour+time.Minute+late)), 20*time.Second)
		for _, repeat := range m.boss.Call("list_repeats", nil).Array() {
			if id := repeat.Get("next_post_id").Str; m.posts[id] == nil {
				m.ids, m.posts[id] = append(m.ids, id), &known{author: m.boss, byBoss: true}
			}
		}
	}
	for _, id := range m.ids[earlier:] {
		post := m.boss.Get(id)
		if due := post.Get("scheduled_at").Time().Before(time.Now()); due && post.Get("status").Str != "posted" {
			m.t.Errorf("accepted: a post did not go out: %s", post.Raw)
		}
	}
	for _, repeat := range m.boss.Call("list_repeats", nil).Array() {
		m.boss.Call("stop_repeat", args{"repeat_id": repeat.Get("id").Str})
	}
	m.ledger.calm = false
}

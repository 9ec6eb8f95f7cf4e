package scheduler_test

import (
	"testing"
	"time"

	"postern/db"
)

func (b bench) timeOf(id string) string { return b.Get(id).Get("scheduled_at").Str }

func TestEveryInputRefusesAnAbbreviatedZoneAndTakesARegionInAnyCase(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		id := b.schedule("Rye", day)
		for input, try := range map[string]func(zone string) (said string, refused bool){
			"schedule_post": func(zone string) (string, bool) {
				answer := b.Agent.Try("schedule_post", b.text("Oat", day).With(args{"scheduled_at": "2030-07-01T09:00", "timezone": zone}))
				return answer.Text, answer.IsError
			},
			"list_scheduled_posts": func(zone string) (string, bool) {
				answer := b.Agent.Try("list_scheduled_posts", args{"timezone": zone})
				return answer.Text, answer.IsError
			},
			"reschedule_posts": func(zone string) (string, bool) {
				answer := b.Agent.Try("reschedule_posts", args{"post_ids": []string{id}, "shift": "1d", "timezone": zone})
				return answer.Text, answer.IsError
			},
			"the setting": func(zone string) (string, bool) { return b.command("", "settings", "set", "timezone", zone) },
			"slots": func(zone string) (string, bool) {
				return b.command("", "slots", "set", "practice", "daily 09:00", "--timezone", zone)
			},
			"an import": func(zone string) (string, bool) {
				return b.command("Text,Date\nSpelt,2030-07-01 09:00\n", "posts", "import", "-", "--timezone", zone)
			},
			"a cell": func(zone string) (string, bool) {
				return b.command("Text,Date,Timezone\nBarley,2030-07-01 09:00,"+zone+"\n", "posts", "import", "-")
			},
		} {
			for zone, region := range map[string]string{"EST": "America/New_York", "pst": "America/Los_Angeles", "GMT": "Europe/London"} {
				said, refused := try(zone)
				equal(t, input+" refuses "+zone, refused, true)
				b.Contains(said, region)
			}
			if said, refused := try("europe/berlin"); refused {
				t.Errorf("%s: %s", input, said)
			}
		}
		equal(t, "the setting", b.CLI("settings", "list").Get(`#(name=="timezone").value`).Str, "Europe/Berlin")
		b.Env["POSTERN_TIMEZONE"] = "EST"
		b.Contains(b.App.Try("", "posts", "list").Err, "POSTERN_TIMEZONE", "America/New_York")
	})
}

func (b bench) command(input string, words ...string) (said string, refused bool) {
	output := b.App.Try(input, words...)
	return output.Out + output.Err, output.Status != 0
}

func TestAnAbbreviatedZoneThatIsAlreadyStoredStillWorks(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		workspace := b.Workspace().ID
		first := b.schedule("Open", day, args{"scheduled_at": "2000-01-02T09:00", "timezone": "America/Panama", "repeat": args{"days": "daily"}})
		b.Write(func(tx *db.Tx) error {
			repeat, err := tx.Repeat(db.Scope{WorkspaceID: workspace}, first)
			if err != nil {
				return err
			}
			repeat.Zone = "EST"
			if err := db.Delete[db.Repeat](tx, first); err != nil {
				return err
			}
			return tx.PutRepeat(&repeat)
		})
		b.Write(func(tx *db.Tx) error {
			return db.Put(tx, db.Slots{AccountID: b.account, WorkspaceID: workspace, Zone: "EST", Times: "daily 11:00"})
		})
		b.Write(func(tx *db.Tx) error {
			sealed, err := b.App.Key.Seal("timezone", "EST")
			if err != nil {
				return err
			}
			return tx.PutSetting(db.Setting{Scope: workspace, Name: "timezone", Value: sealed})
		})

		b.Contains(b.Call("list_repeats", args{}).Text, "09:00 EST")
		equal(t, "a slot", b.timeOf(b.schedule("Rye", day, args{"scheduled_at": "next_slot"})), "2000-01-01T16:00:00Z")
		// The pages, an export and an agent that has read the overview all name the workspace's zone.
		named := b.schedule("Oat", day, args{"scheduled_at": "2030-07-01T09:00", "timezone": "EST"})
		equal(t, "the workspace's own zone", b.timeOf(named), "2030-07-01T14:00:00Z")
	})
}

// Berlin's clocks go forward on 31 March 2030, and New York's on 10 March.
func TestAShiftInDaysKeepsTheLocalTime(t *testing.T) {
	for name, tt := range map[string]struct {
		workspace  string
		post, move args
		want       string
	}{
		"the workspace's zone": {"Europe/Berlin", args{"scheduled_at": "2030-03-30T09:00"}, args{"shift": "1d"}, "2030-03-31T07:00:00Z"},
		"weeks, backwards":     {"Europe/Berlin", args{"scheduled_at": "2030-04-02T09:00"}, args{"shift": "-1w"}, "2030-03-26T08:00:00Z"},
		"days and hours":       {"Europe/Berlin", args{"scheduled_at": "2030-03-30T09:00"}, args{"shift": "1d2h"}, "2030-03-31T09:00:00Z"},
		"hours alone":          {"Europe/Berlin", args{"scheduled_at": "2030-03-30T09:00"}, args{"shift": "24h"}, "2030-03-31T08:00:00Z"},
		"onto a skipped time":  {"Europe/Berlin", args{"scheduled_at": "2030-03-30T02:30"}, args{"shift": "1d"}, "2030-03-31T01:00:00Z"},
		"no zone at all":       {"", args{"scheduled_at": "2030-03-30T09:00+01:00"}, args{"shift": "1d"}, "2030-03-31T08:00:00Z"},
		"the post's zone": {
			"", args{"scheduled_at": "2030-03-30T09:00", "timezone": "Europe/Berlin"}, args{"shift": "1d"}, "2030-03-31T07:00:00Z",
		},
		"the call's zone": {
			"Europe/Berlin", args{"scheduled_at": "2030-03-09T14:00Z"}, args{"shift": "1d", "timezone": "America/New_York"}, "2030-03-10T13:00:00Z",
		},
	} {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, func(t *testing.T, b bench) {
				b.Set("timezone", tt.workspace)
				id := b.schedule("Rye", day, tt.post)
				b.change(b.Agent, "reschedule_posts", id, tt.move)
				equal(t, "the time", b.timeOf(id), tt.want)
			})
		})
	}
}

func TestAShiftKeepsTheLocalTimeOfARepeatAndOfASlot(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.Set("timezone", "America/New_York")
		repeated := b.schedule("Open", day, args{"scheduled_at": "2000-01-02T09:00", "repeat": args{"days": "daily"}})
		b.CLI("slots", "set", "practice", "daily 11:00")
		slotted := b.schedule("Rye", time.Hour, args{"scheduled_at": "next_slot"})
		b.Set("timezone", "UTC")
		for range 2 {
			b.change(b.Agent, "reschedule_posts", repeated, args{"shift": "10w"})
			b.change(b.Agent, "reschedule_posts", slotted, args{"shift": "10w"})
		}
		equal(t, "the repeat's post", b.timeOf(repeated), "2000-05-21T13:00:00Z")
		equal(t, "the slot's post", b.timeOf(slotted), "2000-05-20T15:00:00Z")
	})
}

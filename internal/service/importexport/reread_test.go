package importexport_test

import (
	"database/sql"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"postern/internal/service/folder"
)

const easter = "Date,Time,Text\n03/04/2000,09:00,Easter A\n05/04/2000,09:00,Easter B\n"

var dayFirst, monthFirst = []string{"--date-order", "dmy"}, []string{"--date-order", "mdy"}

// all runs a command on every post.
func (b bench) all(command string) {
	b.T.Helper()
	for _, id := range b.CLI("posts", "list").Get("#.id").Array() {
		b.CLI("posts", command, id.Str)
	}
}

// asFirstRelease leaves the posts with what version 0.1.0 stored.
func (b bench) asFirstRelease() {
	b.exec(`UPDATE posts SET idempotency_key = substr(idempotency_key, 1, 27), key_time = 0`)
}

func (b bench) exec(statements string) {
	b.T.Helper()
	database, err := sql.Open("sqlite", filepath.Join(b.Dir, folder.DatabaseFile))
	if err != nil {
		b.T.Fatal(err)
	}
	defer database.Close()
	if _, err = database.Exec(statements); err != nil {
		b.T.Fatal(err)
	}
}

func TestASheetThatIsReadOtherwiseWaitsForItsOldPostsToBeCancelled(t *testing.T) {
	const dates = "Date,Text\n2000-04-03,Easter A\n2000-04-05,Easter B\n"
	timed := strings.ReplaceAll(dates, ",E", " 09:00,E")
	type reading struct {
		text  string
		flags []string
	}
	for name, tt := range map[string][2]reading{
		"the order of dates":   {{easter, monthFirst}, {easter, dayFirst}},
		"dates written out":    {{easter, monthFirst}, {timed, nil}},
		"the zone":             {{timed, []string{"--timezone", "Asia/Tokyo"}}, {timed, nil}},
		"the time of day":      {{dates, []string{"--time", "21:00"}}, {dates, []string{"--time", "09:00"}}},
		"a column of zones":    {{"Date,Text,Timezone\n2000-04-03 09:00,Easter A,Asia/Tokyo\n", nil}, {timed, nil}},
		"every date, by a day": {{"Date,Text\n2000-04-02 09:00,Easter A\n2000-04-04 09:00,Easter B\n", nil}, {timed, nil}},
		"dates filled in":      {{"Text\nEaster A\nEaster B\n", nil}, {timed, nil}},
	} {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, func(t *testing.T, b bench) {
				wrong, right := tt[0], tt[1]
				b.expect(0, wrong.text, wrong.flags)
				b.expect(1, right.text, right.flags, "Nothing was imported", b.CLI("posts", "list").Get("0.id").Str)
				b.all("cancel")
				b.expect(0, right.text, right.flags, "2 scheduled")
				b.expect(0, right.text, right.flags, "2 already there")
				equal(t, b.CLI("posts", "list", "--status", "scheduled").Get("#.scheduled_at").Raw, `["2000-04-03T07:00:00Z","2000-04-05T07:00:00Z"]`)
			})
		})
	}
}

func TestARowWhosePostWentOutIsNotSentAgainInAnotherOrder(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		const text = "Date,Text\n01/02/2000 09:00,Rye"
		b.expect(0, text, monthFirst)
		b.RunAfter(32*time.Hour, time.Second)
		b.expect(0, text, dayFirst, "1 already there", "Not applied: the time")
		b.want("status", `["posted"]`)
	})
}

func TestATextMayComeAgainOnOtherDates(t *testing.T) {
	for name, sheets := range map[string][2]string{
		"the mirrored date":         {"04/03/2000 09:00,Open", "03/04/2000 09:00,Open"},
		"the mirrored date, in ISO": {"2000-03-04 09:00,Open", "2000-04-03 09:00,Open"},
		"beside its mirror":         {"04/03/2000 09:00,Open", "2000-03-04 09:00,Open\n2000-04-03 09:00,Open"},
		"after a month in ISO":      {"2000-03-04 09:00,Open\n2000-03-20 09:00,Rye", "03/04/2000 09:00,Open"},
		"all of last month's":       {"2000-03-06 09:00,Open\n2000-03-20 09:00,Rye", "2000-04-03 09:00,Open\n2000-04-17 09:00,Rye"},
	} {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, func(_ *testing.T, b bench) {
				b.expect(0, "Date,Text\n"+sheets[0], dayFirst)
				b.expect(0, "Date,Text\n"+sheets[1], dayFirst, " scheduled")
			})
		})
	}
}

func TestAnUnchangedFileUndoesNothing(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		b.expect(0, easter, dayFirst)
		first := b.CLI("posts", "list").Get("0.id").Str
		b.CLI("posts", "move", first, "--at", "2000-04-01T12:00")
		b.expect(0, easter, append(dayFirst, "--dry-run"), "2 already there", "2000-04-01 12:00", "scheduled")
		b.all("cancel")
		b.expect(0, easter, dayFirst, "2 cancelled earlier", "Rows 2-3: The post is cancelled", "resume it")
		b.want("status", `["cancelled","cancelled"]`)
		b.all("delete")
		b.expect(0, easter, dayFirst, "2 scheduled")
	})
}

func TestAPostThatWasPickedOutStaysCancelledInAnotherOrder(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		b.expect(0, easter, monthFirst)
		b.CLI("posts", "cancel", b.CLI("posts", "list").Get("0.id").Str)
		b.expect(0, easter, append(dayFirst, "--skip-invalid"), "Imported 0", "1 cancelled earlier, 1 with problems")
	})
}

func TestARejectedPostStaysSoInAnyZone(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		const text = "Date,Text,Approved\n2000-04-03 09:00,Rye,no"
		b.expect(0, text, nil)
		b.all("reject")
		b.expect(0, text, []string{"--timezone", "UTC"}, "1 cancelled earlier")
	})
}

func TestTheFirstReleasesPostsAreKnown(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		b.expect(0, easter, monthFirst)
		b.asFirstRelease()
		b.expect(0, easter, monthFirst, "2 already there")
		b.expect(1, easter, dayFirst, "2 with problems")
		b.expect(1, easter, append(monthFirst, "--timezone", "UTC"), "2 with problems", "Delete that post")
		b.CLI("posts", "move", b.CLI("posts", "list").Get("0.id").Str, "--at", "2000-04-01T12:00")
		b.expect(0, easter, monthFirst, "2 already there")
		b.all("cancel")
		b.expect(0, easter, monthFirst, "2 cancelled earlier")
	})
}

func TestARowThatIsHeldBackIsToldThatItsPostIsNot(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		const text = "Date,Text,Status\n2000-04-03 09:00,Rye,scheduled\n"
		b.expect(0, text, nil)
		sheets := []string{text, b.Try("", "posts", "export").Out}
		for _, sheet := range sheets {
			for _, status := range []string{"cancelled", "rejected", "posted", "on hold", "draft"} {
				b.expect(0, strings.Replace(sheet, ",scheduled", ","+status, 1), nil, "but its post is scheduled", "Cancel it to stop it")
			}
		}
		cancelled := strings.Replace(text, "scheduled", "cancelled", 1)
		b.expect(1, cancelled+"2000-04-20 09:00,Rye,scheduled", nil, "Row 3: The row looks like an edit")
		b.all("cancel")
		b.expect(0, cancelled, nil, "1 left out by status")
	})
}

func TestAPostWhoseRowIsGoneIsNamed(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		b.expect(0, easter, dayFirst)
		b.expect(0, strings.Replace(easter, "05/04/2000,09:00,Easter B", "", 1), dayFirst, "no row for", b.CLI("posts", "list").Get("1.id").Str)
	})
}

func TestAWeekdayMustFitItsDate(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		b.expect(1, "Date,Time,Text\nFri 20 Feb 2027,09:00,a\n\"Monday, March 2, 2027\",09:00,b\nSat 20 Feb 2027,09:00,c", nil,
			"20 February 2027 is a Saturday", "2 March 2027 is a Tuesday", "1 scheduled, 2 with problems")
		b.expect(1, "Day,Date,Text\nFriday,2027-02-20 09:00,a", nil, "is a Saturday")
		b.expect(1, "Date,Text\nSat 03/04/2027 09:00,a", monthFirst, "4 March 2027 is a Thursday")
	})
}

func TestAPostThatAnImportReplacedCannotBeResumedBesideIt(t *testing.T) {
	for name, right := range map[string][]string{"the order of dates": dayFirst, "the zone": append(monthFirst, "--timezone", "UTC")} {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, func(_ *testing.T, b bench) {
				b.expect(0, easter, monthFirst)
				old := b.CLI("posts", "list").Get("0.batch_id").Str
				b.all("cancel")
				b.expect(0, easter, right, "2 scheduled")
				b.Contains(b.Try("", "posts", "resume", "--batch", old).Out, "would post it twice")

				b.CLI("posts", "cancel", "--batch", b.CLI("posts", "list", "--status", "scheduled").Get("0.batch_id").Str)
				b.CLI("posts", "resume", "--batch", old)
			})
		})
	}
}

func TestAResumedPostNamesOneThatMayHaveReplacedIt(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		b.expect(0, "Date,Text\n2000-04-02 09:00,Rye", nil)
		old := b.CLI("posts", "list").Get("0.id").Str
		b.all("cancel")
		b.expect(0, "Date,Text\n2000-04-03 09:00,Rye", nil)
		later := b.CLI("posts", "list", "--status", "scheduled").Get("0.id").Str
		b.Contains(b.CLI("posts", "resume", old).Raw, later)
	})
}

package importexport_test

import (
	"fmt"
	"strings"
	"testing"

	"postern/internal/test/apptest"
	"postern/platforms/networks/linkedin/linkedintest"
	"postern/platforms/networks/x/xtest"
)

func (b bench) want(fields, want string) {
	b.T.Helper()
	if got := b.posts(fields); got != want {
		b.T.Errorf("the posts are %s, want %s", got, want)
	}
}

func TestARowThatIsNotApprovedAwaitsAPerson(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		const text = "Date,Publish Time,Caption,Approved\n2000-02-06,16:00,Rye,No\n2000-02-07,16:00,Oat,Yes"
		b.expect(0, text, nil, "1 scheduled, 1 awaiting approval")
		agent, rye := b.Agent(), b.CLI("posts", "list").Get("0.id").Str
		agent.Try("update_post", apptest.Args{"post_id": rye, "draft": false})
		b.want("[post_description,status]", `[["Rye","draft"],["Oat","scheduled"]]`)
		b.expect(0, strings.Replace(text, "Yes", "No", 1), nil, "Row 3: The row is not approved, but its post is scheduled")
		b.Contains(b.Try("", "posts", "export").Out, "awaiting approval")
		b.expect(1, "Date,Text,Cleared\n2000-02-08 09:00,Spelt,No", nil, `no use for the column "Cleared"`)
	})
}

func TestAZoneInTheHeaderCounts(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		const text = "Scheduled Time (EST),Content\n2000-02-06 16:00,Rye"
		b.expect(1, text, []string{"--timezone", "Europe/Berlin"}, `in "EST"`, "America/New_York")
		b.expect(0, text, []string{"--timezone", "America/New_York"})
		b.expect(0, "Time (UTC-5),Content\n2000-02-07 16:00,Oat", nil, "-05:00, as the header says")
		b.want("scheduled_at", `["2000-02-06T21:00:00Z","2000-02-07T21:00:00Z"]`)
	})
}

func TestEachNetworkGetsItsOwnTextAndItsLink(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		b.Connect(linkedintest.Fixture())
		b.Connect(xtest.Fixture())
		const text = "Date,Link,LinkedIn post,Kurz\n2000-02-06 09:00,https://bakery.example,Our rye is back,Rye!"
		b.expect(1, text, nil, `"Kurz"`, "--column")
		b.expect(0, text, []string{"--column", "kurz=X text"})
		b.want("[platform,post_description]", `[["linkedin","Our rye is back https://bakery.example"],["x","Rye! https://bakery.example"]]`)
	})
}

func TestADateAloneTakesThatDaysSlotOrTheGivenTime(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		const text = "Date,Text\n2000-02-07,Rye\n2000-02-07 09:00,Oat\n2000-02-14,Rye"
		b.expect(1, text, nil, "Rows 2, 4: The date has no time of day", "--time")
		b.CLI("slots", "set", "practice", "mon 09:00 17:00")
		b.expect(1, text+"\n2000-02-07,Third\n2000-02-08,Tuesday", nil, "Rows 5-6: The date has no time of day", "no free slot")
		b.expect(0, text, nil)
		b.expect(0, text+"\n2000-02-08,Tuesday", []string{"--time", "5:30pm", "--skip-invalid"}, "1 scheduled. Not imported: 1 already there, 2 with problems")
		b.expect(0, text+"\n2000-02-08,Tuesday", nil, "4 already there")
		b.want("scheduled_at_local", `["2000-02-07T09:00:00+01:00","2000-02-07T17:00:00+01:00","2000-02-08T17:30:00+01:00","2000-02-14T09:00:00+01:00"]`)
	})
}

func TestALargeSheetComesAndGoesWhole(t *testing.T) {
	if testing.Short() {
		t.Skip("it stores thousands of posts")
	}
	onFakeClock(t, func(t *testing.T, b bench) {
		const rows = 2100
		var text strings.Builder
		text.WriteString("Text\n")
		for row := range rows {
			fmt.Fprintln(&text, "Loaf", row)
		}
		b.CLI("slots", "set", "practice", "daily 08:00 09:00 10:00 11:00")
		b.expect(0, text.String(), nil, "2100 in the next free slots")
		listed := b.CLI("posts", "list").Array()
		for row, post := range listed {
			if post.Get("post_description").Str != fmt.Sprint("Loaf ", row) || post.Get("has_more").Exists() {
				t.Fatalf("post %d is %s", row, post)
			}
		}
		exported, limited := b.Try("", "posts", "export").Out, b.CLI("posts", "list", "--limit", "501").Get("#").Int()
		if lines := strings.Count(exported, "\n"); len(listed) != rows || lines != rows+1 || limited != 501 {
			t.Errorf("%d are listed, %d with a limit, and the export has %d lines", len(listed), limited, lines)
		}
	})
}

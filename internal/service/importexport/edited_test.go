package importexport_test

import (
	"strings"
	"testing"
)

func TestAnEditedRowMakesNoSecondPost(t *testing.T) {
	const sheet = "Date,Text,Timezone\n2000-07-01 09:00,Oat bred,America/Panama\n2000-07-02 09:00,Rye,America/Panama\n"
	for name, edited := range map[string]string{
		"its text":   strings.Replace(sheet, "bred", "bread", 1),
		"its day":    strings.Replace(sheet, "07-01", "07-09", 1),
		"every zone": strings.ReplaceAll(sheet, "Panama", "New_York"),
		"on its own": "Date,Text,Timezone\n2000-07-01 10:00,Oat bred,America/Panama\n",
	} {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, func(_ *testing.T, b bench) {
				b.expect(0, sheet, nil)
				imported := b.CLI("posts", "list").Get("#.id").Array()
				b.expect(1, edited, nil, "Nothing was imported", imported[0].Str)
				for _, id := range imported {
					b.CLI("posts", "cancel", id.Str)
				}
				b.expect(0, edited, nil, "scheduled")
			})
		})
	}
}

func TestNewRowsAreNotTakenForEdits(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		const sheet = "Date,Text\n2000-07-01 09:00,Open today\n"
		b.expect(0, sheet, nil)
		b.expect(0, sheet+"2000-07-01 09:00,Rye\n2000-07-01 10:00,Open today\n", nil, "2 scheduled")
		b.expect(0, "Date,Text\n2000-07-01 09:00,Another campaign\n2000-07-02 09:00,Open today\n", nil, "2 scheduled")
	})
}

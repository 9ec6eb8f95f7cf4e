package sheet

import (
	"errors"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func TestAWorkbookIsReadAsAPersonSeesIt(t *testing.T) {
	const page, nine = "Sheet1", 9.0 / 24
	day := time.Date(2031, 3, 4, 0, 0, 0, 0, time.UTC)
	format := func(book *excelize.File, first, last, code string) error {
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
		return errors.Join(err, book.SetCellStyle(page, first, last, style))
	}
	for name, tt := range map[string]struct {
		rows   [][]any
		change func(*excelize.File) error
		want   string
	}{
		"cells merged downward": {
			[][]any{{"Date", "Text", "Draft"}, {day, "Rye", true}, {nil, "Oat"}, {}, {nil, "Spelt"}},
			func(b *excelize.File) error {
				return errors.Join(b.MergeCell(page, "A2", "A4"), b.MergeCell(page, "C2", "C4"))
			},
			`2 2031-03-04 "Rye" draft` + "\n" + `3 2031-03-04 "Oat" draft` + "\n" + `5 "Spelt"`,
		},
		"a heading, and one text for two networks": {
			[][]any{{"X text", "LinkedIn text", "Date"}, {"Week 2"}, {"Rye", nil, day}},
			func(b *excelize.File) error {
				return errors.Join(b.MergeCell(page, "A2", "C2"), b.MergeCell(page, "A3", "B3"))
			},
			`3 2031-03-04 "" linkedin=Rye x=Rye linkedin+x`,
		},
		"links behind words": {
			[][]any{{"Text", "Link", "Image"}, {"Rye", "Our blog", "Photo"}, {"Oat", "https://bakery.example/shown"}},
			func(b *excelize.File) error {
				return errors.Join(b.SetCellHyperLink(page, "B2", "https://bakery.example/rye", "External"),
					b.SetCellFormula(page, "C2", `HYPERLINK("https://bakery.example/rye.jpg","Photo")`),
					b.SetCellHyperLink(page, "B3", "https://bakery.example/stale", "External"))
			},
			`2 "Rye" <https://bakery.example/rye.jpg|> https://bakery.example/rye` + "\n" + `3 "Oat" https://bakery.example/shown`,
		},
		"a link behind a text": {
			[][]any{{"Text", "Link"}, {"Book here"}, {"See bakery.example/rye"}, {"Book here", "https://bakery.example/rye"}},
			func(b *excelize.File) error {
				link := func(cell string) error {
					return b.SetCellHyperLink(page, cell, "https://bakery.example/rye/", "External")
				}
				return errors.Join(link("A2"), link("A3"), link("A4"))
			},
			`2 "Book here" The cell under "Text" links to "https://bakery.example/rye/", and a post cannot hide a link behind words. ` +
				"Write the address in the text, or remove the link.\n" + `3 "See bakery.example/rye"` + "\n" + `4 "Book here" https://bakery.example/rye`,
		},
		"words in place of a link": {
			[][]any{{"Text", "Link"}, {"Rye", "TBD"}, {"Oat", "bakery.example"}}, nil,
			`2 "Rye" The column "Link" holds "TBD", which is not an address. Write the whole address, or empty the cell.` + "\n" +
				`3 "Oat" bakery.example`,
		},
		"a formula with no result": {
			[][]any{{"Date", "Text"}, {nil, "Rye"}},
			func(b *excelize.File) error { return b.SetCellFormula(page, "A2", "TODAY()+1") },
			`2 "Rye" The column "Date" holds a formula that was saved with no result. Open the file in a spreadsheet, and save it again.`,
		},
		"a hidden row": {
			[][]any{{"Text"}, {"Rye"}, {"Oat"}},
			func(b *excelize.File) error { return b.SetRowVisible(page, 2, false) },
			`2 "Rye" The row is hidden, so it may not be meant to go out. Show it, or delete it.` + "\n" + `3 "Oat"`,
		},
		"formats that hide a part": {
			[][]any{{"Date", "Time", "Text"}, {day.Add(7 * time.Hour), nine, "Rye"}, {day, day.Add(-15 * time.Hour), "Oat"}},
			func(b *excelize.File) error {
				return errors.Join(format(b, "A2", "A3", "d"), format(b, "B2", "B3", "h:mm AM/PM"))
			},
			`2 2031-03-04T09:00:00 "Rye"` + "\n" + `3 2031-03-04T09:00:00 "Oat"`,
		},
		"spare rows of checkboxes": {
			[][]any{{"Text", "Approved"}, {"No", false}, {nil, false}}, nil, `2 "No" unapproved`,
		},
	} {
		book := excelize.NewFile()
		var err error
		for at, row := range tt.rows {
			first, _ := excelize.CoordinatesToCellName(1, at+1)
			err = errors.Join(err, book.SetSheetRow(page, first, &row))
		}
		if tt.change != nil {
			err = errors.Join(err, tt.change(book))
		}
		saved, unsaved := book.WriteToBuffer()
		if err := errors.Join(err, unsaved); err != nil {
			t.Fatal(name, err)
		}
		if got := briefs(saved.String(), Options{}); got != tt.want {
			t.Errorf("%s is read as:\n%s\nwant:\n%s", name, got, tt.want)
		}
	}
}

package importexport_test

import (
	"os"
	"path/filepath"
	"testing"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/pinterest/pinteresttest"
)

func TestARowForAnotherBoardIsAnotherPost(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		_, fake := b.Connect(pinteresttest.Fixture())
		pinterest := fake.(*pinteresttest.Fake)
		pinterest.Boards = append(pinterest.Boards, platforms.Board{ID: "2", Name: "Cakes"}, platforms.Board{ID: "3", Name: "Buns"})
		dir := t.TempDir()
		write := func(name string, content []byte) string {
			path := filepath.Join(dir, name)
			if err := os.WriteFile(path, content, 0o600); err != nil {
				t.Fatal(err)
			}
			return path
		}
		write("a.jpg", platformtest.JPEG(560, 560))
		expect := func(boards []string, want string) {
			t.Helper()
			text := "Date,Text,Image,Board\n"
			for _, board := range boards {
				text += "2000-01-05 09:00,pin,a.jpg," + board + "\n"
			}
			out := b.Try("", "posts", "import", write("pins.csv", []byte(text)), "--to", "pinterest")
			b.Contains(out.Out+out.Err, want)
		}
		expect([]string{"Bread", "Cakes", "bread"}, "Row 4: The row repeats row 2")
		expect([]string{"Bread", "Cakes"}, "2 scheduled")
		expect([]string{"Buns", "Cakes"}, "1 scheduled. Not imported: 1 already there")

		// Version 0.1.0 stored keys without the destination. With another fingerprint, only the key can make the row known.
		b.exec(`DELETE FROM posts WHERE extras NOT LIKE '%Cakes%'; UPDATE posts SET fingerprint = 1`)
		b.asFirstRelease()
		expect([]string{"cakes"}, "1 already there")
		expect([]string{"Buns"}, "1 scheduled")
	})
}

func TestARowThatIsThereAlreadyIsToldWhatWasNotApplied(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		b.CLI("post", "by hand", "--at", "2000-01-09T09:00")
		b.expect(0, "Date,Text\n2000-01-08 09:00,imported", nil, "1 scheduled")
		b.expect(0, "Date,Text,First comment\n2000-01-08 09:00,imported,more", nil, "1 already there", "Not applied: the first comment")
		b.expect(0, "Date,Text\n2000-01-09 09:05,by hand", nil, "1 already there", "Not applied: the time")
	})
}

package importexport_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"postern/internal/test/apptest"
)

// manyRows is a sheet with a post every hour from tomorrow.
func manyRows(count int) string {
	var text strings.Builder
	text.WriteString("Text,Posting Time\n")
	start := time.Now().UTC().Add(24 * time.Hour)
	for i := range count {
		fmt.Fprintf(&text, "\"Loaf %d comes out of the oven at nine, and is gone by noon.\",%s\n", i, start.Add(time.Duration(i)*time.Hour).Format("2006-01-02 15:04"))
	}
	return text.String()
}

func BenchmarkImport(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			text := manyRows(count)
			for range b.N {
				b.StopTimer()
				app := apptest.New(b, apptest.Options{})
				b.StartTimer()
				if out := app.Try(text, "posts", "import", "-", "--timezone", "UTC"); !strings.Contains(out.Out, fmt.Sprintf("Imported %d ", count)) {
					b.Fatal(out)
				}
			}
		})
	}
}

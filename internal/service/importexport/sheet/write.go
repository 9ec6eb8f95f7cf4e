package sheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"

	"postern/db"
	"postern/internal/service/posts"
	"postern/platforms"
)

// Exported is a post to write. An attachment's Path is written as it is.
type Exported struct {
	ID, Status, Account, Network, Time, URL string
	db.Content
}

// Write writes posts so that Read reads them back, and no spreadsheet runs a cell.
func Write(out io.Writer, rows []Exported) error {
	// widths is the most files that any post has in each part.
	widths := []int{0}
	for _, post := range rows {
		for i, part := range post.Parts() {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], len(part.Media))
		}
	}
	table := [][]string{headersFor(widths)}
	for _, post := range rows {
		table = append(table, cellsOf(post, widths))
	}
	return csv.NewWriter(out).WriteAll(table)
}

// ExportStart is how every sheet from Write begins.
const ExportStart = "\ufeffScheduled at,Status,Account,Network,Text,"

func headersFor(widths []int) []string {
	// Without the byte order mark, Excel reads UTF-8 as a local code page.
	headers := []string{"\ufeffScheduled at", "Status", "Account", "Network"}
	for i, width := range widths {
		text, prefix := "Text", ""
		if i > 0 {
			text = fmt.Sprintf("Part %d", i+1)
			prefix = text + " "
		}
		headers = append(headers, text)
		for number := 1; number <= width; number++ {
			headers = append(headers, fmt.Sprintf("%sMedia %d", prefix, number), fmt.Sprintf("%sAlt text %d", prefix, number))
		}
	}
	for _, detail := range posts.Details {
		headers = append(headers, detail.Heading)
	}
	return append(headers, "Options", "Published URL", "ID")
}

func cellsOf(post Exported, widths []int) []string {
	var options []byte
	if len(post.Options) > 0 {
		options = platforms.MustJSON(post.Options)
	}
	cells := []string{post.Time, post.Status, post.Account, post.Network}
	parts := slices.Concat(post.Parts(), make([]db.Part, len(widths)))
	for i, width := range widths {
		cells = append(cells, parts[i].Text)
		for _, attachment := range slices.Concat(parts[i].Media, make([]db.Attachment, width))[:width] {
			cells = append(cells, attachment.Path, attachment.Alt)
		}
	}
	for _, detail := range posts.Details {
		cells = append(cells, *detail.In(&post.Content))
	}
	cells = append(cells, string(options), post.URL, post.ID)
	for i, cell := range cells {
		cells[i] = guard(cell)
	}
	return cells
}

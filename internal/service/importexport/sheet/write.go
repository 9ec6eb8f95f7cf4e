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
	headers, _ := columnsOf(Exported{}, widths)
	table := [][]string{headers}
	for _, post := range rows {
		_, cells := columnsOf(post, widths)
		table = append(table, cells)
	}
	return csv.NewWriter(out).WriteAll(table)
}

// ExportStart is how every sheet from Write begins.
const ExportStart = "\ufeffScheduled at,Status,Account,Network,Text,"

// columnsOf returns a post's cells, each with its header.
func columnsOf(post Exported, widths []int) (headers, cells []string) {
	add := func(header, cell string) { headers, cells = append(headers, header), append(cells, guard(cell)) }
	// Without the byte order mark, Excel reads UTF-8 as a local code page.
	add("\ufeffScheduled at", post.Time)
	add("Status", post.Status)
	add("Account", post.Account)
	add("Network", post.Network)
	parts := slices.Concat(post.Parts(), make([]db.Part, len(widths)))
	for i, width := range widths {
		text, prefix := "Text", ""
		if i > 0 {
			text = fmt.Sprintf("Part %d", i+1)
			prefix = text + " "
		}
		add(text, parts[i].Text)
		for at, attachment := range slices.Concat(parts[i].Media, make([]db.Attachment, width))[:width] {
			add(fmt.Sprintf("%sMedia %d", prefix, at+1), attachment.Path)
			add(fmt.Sprintf("%sAlt text %d", prefix, at+1), attachment.Alt)
		}
	}
	for _, detail := range posts.Details {
		add(detail.Heading, *detail.In(&post.Content))
	}
	var options []byte
	if len(post.Options) > 0 {
		options = platforms.MustJSON(post.Options)
	}
	add("Options", string(options))
	add("Published URL", post.URL)
	add("ID", post.ID)
	return headers, cells
}

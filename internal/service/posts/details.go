package posts

import (
	"postern/db"
	"postern/internal/lib/field"
	"postern/internal/lib/phrase"
	"postern/platforms"
)

// Detail is an optional text that a post has beside its parts.
type Detail struct {
	phrase.Field
	// Heading labels it on a page, and heads its column in a sheet.
	Heading string
	// Usage describes its flag, and Hint its place in the composer.
	Usage, Hint string
	// Leads means that it is one line, shown above the post's text.
	Leads bool
	// In finds it in a post.
	In func(*db.Content) *string
	// forNetwork finds it in what a network is given.
	forNetwork func(*platforms.Post) *string
}

// Details lists them all. The validator, edits, the CLI, the composer, a post's page and sheets know of them only from here.
var Details = []Detail{{
	Field: field.Title, Heading: "Title", Leads: true,
	Usage: "the `title`, where the network has one", Hint: "For networks that have titles, such as YouTube and Pinterest.",
	In:         func(c *db.Content) *string { return &c.Title },
	forNetwork: func(p *platforms.Post) *string { return &p.Title },
}, {
	Field: field.FirstComment, Heading: "First comment",
	Usage:      "the `text` of a first comment",
	In:         func(c *db.Content) *string { return &c.FirstComment },
	forNetwork: func(p *platforms.Post) *string { return &p.FirstComment },
}}

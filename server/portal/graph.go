package portal

import (
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"postern/internal/lib/fault"
	"postern/platforms"
	"postern/platforms/meta"
	"postern/server/tool"
)

// A tool that lacks a permission must not stop the account's posts.
func graphClient(s *platforms.Session) platforms.API { return meta.API(s).Optional() }

var graphListing = listing{items: []string{"data"}, parameter: "after", marker: "paging", next: nextGraphPage}

// The last page has cursors too.
func nextGraphPage(reply gjson.Result, _ string) string {
	if !reply.Get("paging.next").Exists() {
		return ""
	}
	return reply.Get("paging.cursors.after").Str
}

// edge lists what is below a node.
func (c *toolCall) edge(path, fields string, page limitIn) (tool.Text, error) {
	if err := c.checkFields(fields); err != nil {
		return "", err
	}
	return c.list(graphListing, page.Cursor, path, platforms.Values("fields", fields, "limit", strconv.Itoa(page.Limit)))
}

// node shows a node's fields.
func (c *toolCall) node(of id, fields string) (tool.Text, error) {
	if err := c.checkFields(fields); err != nil {
		return "", err
	}
	return c.show(of.path(), meta.Fields(fields))
}

// Nested fields can walk from a Page to its business, and on to that business's other Pages.
func (c *toolCall) checkFields(fields string) error {
	if c.connected() && strings.Trim(strings.ToLower(fields), "abcdefghijklmnopqrstuvwxyz0123456789_, ") != "" {
		return fault.New(fault.Denied,
			"fields: a connected account takes only plain names, separated by commas, since nested ones can reach other accounts.")
	}
	return nil
}

// lookUp reads a node's fields, to learn whose it is.
func (c *toolCall) lookUp(of id, fields string) (gjson.Result, error) {
	return c.ask(get(of.path(), meta.Fields(fields)))
}

func postForm(path string, pairs ...string) platforms.Request {
	return platforms.Request{Path: path, Body: platforms.Form(platforms.Values(pairs...))}
}

package portal

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"postern/platforms"
	"postern/server/tool"
)

// ask makes a request that changes nothing.
func (c *toolCall) ask(request platforms.Request) (gjson.Result, error) {
	reply, err := c.api.Do(c.ctx, request, nil)
	if err != nil {
		return gjson.Result{}, err
	}
	return object(reply.Body), nil
}

// get reads a path. Here and below, a query is names and values, of which the empty ones are left out.
func (c *toolCall) get(path string, query ...string) (gjson.Result, error) {
	return c.ask(platforms.Request{Path: path, Query: platforms.Values(query...)})
}

// show answers with what a path holds.
func (c *toolCall) show(path string, query ...string) (tool.Text, error) {
	reply, err := c.get(path, query...)
	return c.answer(reply), err
}

// list answers with a page of what a path lists.
func (c *toolCall) list(l listing, path string, query ...string) (tool.Text, error) {
	if token, _ := c.cursor.parts(); l.parameter != "" {
		query = append(query, l.parameter, token)
	}
	return c.listFrom(l, platforms.Request{Path: path, Query: platforms.Values(query...)})
}

// listFrom answers with a page of the reply to a request that has the cursor's token already, or takes none.
func (c *toolCall) listFrom(l listing, request platforms.Request) (tool.Text, error) {
	reply, err := c.ask(request)
	return l.page(c.scrub, reply, c.cursor), err
}

// listOwn answers a connected account's list, which holds only its own item.
func (c *toolCall) listOwn(items, path string, query ...string) (tool.Text, error) {
	reply, err := c.get(path, query...)
	return c.answer(gjson.Parse(`{"` + items + `":[` + reply.Raw + `]}`)), err
}

func (c *toolCall) answer(reply gjson.Result) tool.Text { return c.scrub.result(reply, additions{}) }

// cursor is the network's own token for a page. Where a page was too long for
// one result, it is "skip:N:" and then the token, to read that page again from item N.
type cursor string

func (c cursor) parts() (token string, skip int) {
	rest, within := strings.CutPrefix(string(c), "skip:")
	count, token, _ := strings.Cut(rest, ":")
	if skip, err := strconv.Atoi(count); within && err == nil && skip > 0 {
		return token, skip
	}
	return string(c), 0
}

// listing is how a network pages a list.
type listing struct {
	// items names the reply's arrays, which are read as one.
	items []string
	// parameter is where a query has the token; marker, the member of the reply that leads to the next page.
	parameter, marker string
	// next finds the token of the page after the one that token names. A list that comes whole has none.
	next func(reply gjson.Result, token string) string
}

func tokenAt(path string) func(gjson.Result, string) string {
	return func(reply gjson.Result, _ string) string { return reply.Get(path).Str }
}

func googleListing(items ...string) listing {
	return listing{items: items, parameter: "pageToken", marker: "nextPageToken", next: tokenAt("nextPageToken")}
}

// page is as much of a reply as fits, from the cursor on, with the cursor of what follows.
func (l listing) page(scrub scrubber, reply gjson.Result, at cursor) tool.Text {
	token, skip := at.parts()
	var items []gjson.Result
	for name, value := range reply.ForEach {
		if l.holdsItems(name, value) {
			items = append(items, value.Array()...)
		}
	}
	size := func(value gjson.Result) int { return len(scrub.append(nil, value, whole)) }
	start := min(skip, len(items))
	end, room := start, maxBytes-size(l.window(reply, 0, 0, false))
	for ; end < len(items); end++ {
		if room -= size(items[end]) + len(","); room < 0 && end > start {
			break
		}
	}
	var added additions
	cut := end < len(items)
	if cut {
		added.More = fmt.Sprintf("%d more items of this page did not fit. Repeat the call with next_cursor as cursor.", len(items)-end)
		added.Next = fmt.Sprintf("skip:%d:%s", end, token)
	} else if l.next != nil {
		added.Next = l.next(reply, token)
	}
	return scrub.result(l.window(reply, start, end, cut), added)
}

func (l listing) holdsItems(name, value gjson.Result) bool {
	return slices.Contains(l.items, name.Str) && value.IsArray()
}

// window is the reply with only the items from start to end. A cut one loses its marker, which would lead past the rest.
func (l listing) window(reply gjson.Result, start, end int, cut bool) gjson.Result {
	var members []string
	position := 0
	for name, value := range reply.ForEach {
		if l.holdsItems(name, value) {
			var kept []string
			for _, item := range value.ForEach {
				if start <= position && position < end {
					kept = append(kept, item.Raw)
				}
				position++
			}
			value.Raw = "[" + strings.Join(kept, ",") + "]"
		}
		if !cut || name.Str != l.marker {
			members = append(members, name.Raw+":"+value.Raw)
		}
	}
	return gjson.Parse("{" + strings.Join(members, ",") + "}")
}

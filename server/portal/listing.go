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
	// next finds the token of the page after the one that token names.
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
	lists := map[string][]gjson.Result{}
	var items []gjson.Result
	for name, value := range reply.ForEach {
		if slices.Contains(l.items, name.Str) && value.IsArray() && lists[name.Str] == nil {
			lists[name.Str] = value.Array()
			items = append(items, lists[name.Str]...)
		}
	}
	start := min(skip, len(items))
	end, room := start, maxBytes-scrub.write(l.window(reply, lists, 0, 0, false), whole).out.Len()
	for ; end < len(items); end++ {
		if room -= scrub.write(items[end], whole).out.Len() + len(","); room < 0 && end > start {
			break
		}
	}
	cut, next := end < len(items), l.next(reply, token)
	var added []member
	if cut {
		next = fmt.Sprintf("skip:%d:%s", end, token)
		added = append(added, member{"_more",
			fmt.Sprintf("%d more items of this page did not fit. Repeat the call with next_cursor as cursor.", len(items)-end)})
	}
	if next != "" {
		added = append(added, member{"next_cursor", next})
	}
	return scrub.result(l.window(reply, lists, start, end, cut), added...)
}

// window is the reply with only the items from start to end. A cut one loses its marker, which would lead past the rest.
func (l listing) window(reply gjson.Result, lists map[string][]gjson.Result, start, end int, cut bool) gjson.Result {
	var members []string
	for name, value := range reply.ForEach {
		raw := value.Raw
		if items, listed := lists[name.Str]; listed {
			var kept []string
			for _, item := range items[min(max(start, 0), len(items)):min(max(end, 0), len(items))] {
				kept = append(kept, item.Raw)
			}
			raw, start, end = "["+strings.Join(kept, ",")+"]", start-len(items), end-len(items)
		}
		if !cut || name.Str != l.marker {
			members = append(members, string(platforms.MustJSON(name.Str))+":"+raw)
		}
	}
	return gjson.Parse("{" + strings.Join(members, ",") + "}")
}

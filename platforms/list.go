package platforms

import (
	"context"
	"encoding/json"
	"maps"
	"net/url"
	"strings"
)

// Member stands in for a reply of which only one member is wanted, and decodes that into out.
// Dots in the path go deeper. A member that is missing leaves out as it was.
func Member(path string, out any) json.Unmarshaler { return &members{path: out} }

// members holds where to decode each of a reply's members to, by its path.
type members map[string]any

func (m *members) UnmarshalJSON(data []byte) error {
	var object map[string]json.RawMessage
	if err := json.Unmarshal(data, &object); err != nil {
		return err
	}
	for path, out := range *m {
		name, deeper, nested := strings.Cut(path, ".")
		if nested {
			out = Member(deeper, out)
		}
		if value, given := object[name]; given {
			if err := json.Unmarshal(value, out); err != nil {
				return err
			}
		}
	}
	return nil
}

// Paging is how a network splits a list into pages.
type Paging struct {
	// Items and Next are where a page has its items and the next page's cursor, as paths for Member.
	Items, Next string
	// Cursor is the query parameter that asks for that page.
	Cursor   string
	MaxPages int
	// AlwaysLists means that even an empty page has Items, so one without them is an error.
	AlwaysLists bool
}

// ReadList reads a list to its end or, if isOld is given, until a page ends with an old item.
// Whole is false if MaxPages came first.
func ReadList[T any](ctx context.Context, api API, paging Paging, request Request, isOld func(T) bool) (all []T, whole bool, err error) {
	query := url.Values{}
	maps.Copy(query, request.Query)
	request.Query = query
	for range paging.MaxPages {
		var items []T
		var next string
		_, err := api.Do(ctx, request, &members{paging.Items: &items, paging.Next: &next})
		if err := api.Session.Expect(err, paging.Items, items != nil || !paging.AlwaysLists); err != nil {
			return nil, false, err
		}
		all = append(all, items...)
		reachedOld := isOld != nil && len(items) > 0 && isOld(items[len(items)-1])
		if next == "" || reachedOld {
			return all, true, nil
		}
		request.Query.Set(paging.Cursor, next)
	}
	return all, false, nil
}

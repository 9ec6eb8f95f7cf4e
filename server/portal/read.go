package portal

import (
	"net/url"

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

func get(path string, query url.Values) platforms.Request {
	return platforms.Request{Path: path, Query: query}
}

// show answers with what a path holds.
func (c *toolCall) show(path string, query url.Values) (tool.Text, error) {
	reply, err := c.ask(get(path, query))
	return c.scrub.result(reply), err
}

// list answers with a page of what a path lists.
func (c *toolCall) list(l listing, at cursor, path string, query url.Values) (tool.Text, error) {
	if token, _ := at.parts(); token != "" {
		query.Set(l.parameter, token)
	}
	reply, err := c.ask(get(path, query))
	return l.page(c.scrub, reply, at), err
}

// listOwn answers a connected account's list, which holds only its own item.
func (c *toolCall) listOwn(items, path string, query url.Values) (tool.Text, error) {
	reply, err := c.ask(get(path, query))
	return c.scrub.result(gjson.Parse(`{"` + items + `":[` + reply.Raw + `]}`)), err
}

// answer is for what is known without a reply, or is made of several.
func (c *toolCall) answer(value any, added ...member) tool.Text {
	return c.scrub.result(gjson.ParseBytes(platforms.MustJSON(value)), added...)
}

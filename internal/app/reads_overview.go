package app

import (
	"postern/internal/service/access"
	"postern/internal/service/alerts"
	"postern/internal/service/posts"
)

// Needs is all that a person should know about or deal with.
type Needs struct {
	posts.Attention
	Publisher posts.PublisherState
	// NoAlerts says which events nobody would be told of, or is "".
	NoAlerts string
}

// GetNeeds reads what waits for a person.
var GetNeeds = read("get_needs", access.Person, func(call *Call, _ None) (needs Needs, err error) {
	if needs.Attention, err = call.App.Posts.Attention(call.Caller); err != nil {
		return needs, err
	}
	if needs.Publisher, err = call.App.Posts.Publisher(call.Scope()); err != nil {
		return needs, err
	}
	needs.NoAlerts, err = alerts.Unheard(call.Reader, call.Workspace.ID)
	return needs, err
})

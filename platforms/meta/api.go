// Package meta is the client of Meta's Graph API, and holds what Facebook,
// Instagram and Threads have in common.
package meta

import (
	"context"
	"net/url"
	"strings"

	"postern/platforms"
)

// Version is declared by every network that calls API or At.
var Version = platforms.Setting{
	Name:    "graph_api_version",
	Doc:     "The version of Meta's Graph API, for Facebook, Instagram and WhatsApp.",
	Default: "v25.0",
}

// API calls graph.facebook.com with the session's token.
func API(s *platforms.Session) platforms.API {
	return At(s, "https://graph.facebook.com", s.Setting(Version.Name))
}

// At calls another host that speaks the Graph API.
func At(s *platforms.Session, host, version string) platforms.API {
	return platforms.API{Session: s, Base: host + Path(version), Classify: classify}
}

// Path joins ids and edge names, each as one escaped segment.
func Path(segments ...string) string {
	var path strings.Builder
	for _, segment := range segments {
		path.WriteString("/" + url.PathEscape(segment))
	}
	return path.String()
}

// Fields is the query that asks for the comma-separated fields.
func Fields(names string) url.Values { return platforms.Values("fields", names) }

// Getter is API.Get, or something that stands in for it.
type Getter func(ctx context.Context, path string, query url.Values, out any) error

// Create posts body and returns the id of what that made.
func Create(ctx context.Context, api platforms.API, path string, body platforms.Body) (string, error) {
	var made struct {
		ID platforms.ID `json:"id"`
	}
	if err := api.Post(ctx, path, body, &made); err != nil {
		return "", err
	}
	return Required(api.Session, made.ID)
}

// Required is an id that a successful reply must carry.
func Required(s *platforms.Session, id platforms.ID) (string, error) {
	if id == "" {
		return "", s.Lacks("id")
	}
	return string(id), nil
}

// Acknowledged makes a request that is answered with {"success":true}.
func Acknowledged(ctx context.Context, api platforms.API, request platforms.Request) error {
	var reply struct {
		Success bool `json:"success"`
	}
	if _, err := api.Do(ctx, request, &reply); err != nil {
		return err
	}
	if !reply.Success {
		return platforms.Errorf(platforms.Unknown, "%s did not report success.", api.Session.Network.Label)
	}
	return nil
}

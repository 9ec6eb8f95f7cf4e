package rest

import (
	"encoding/json"
	"strconv"

	"postern/internal/lib/fault"
)

// route puts a tool at an address. The path's wildcards, the query and the
// JSON body together are the tool's arguments.
type route struct {
	method, path string
	// operation names it in the OpenAPI document.
	operation, tool string
	// key is the argument that an Idempotency-Key header stands for.
	key string
	// choose may pick another tool for these arguments; flag and doc describe how.
	choose    func(arguments) (string, error)
	flag, doc string
}

var routes = []route{
	{method: "POST", path: "/posts", operation: "createPost", tool: "schedule_post", key: "idempotency_key", choose: nowIfUntimed,
		doc: "With no scheduled_at, and unless it is a draft, the post is published now and its id is event_id."},
	{method: "POST", path: "/posts/bulk", operation: "createPosts", tool: "bulk_schedule", key: "batch_id", choose: noBlankTimes,
		doc: "An item with no scheduled_at, unless it is a draft, is published now."},
	{method: "POST", path: "/posts/check", operation: "checkPost", tool: "check_post"},
	{method: "GET", path: "/posts", operation: "listPosts", tool: "list_scheduled_posts"},
	{method: "GET", path: "/posts/{post_id}", operation: "getPost", tool: "get_post"},
	{method: "PATCH", path: "/posts/{post_id}", operation: "updatePost", tool: "update_post"},
	{method: "DELETE", path: "/posts/{post_id}", operation: "cancelPost", tool: "cancel_scheduled_posts", choose: deleteIfHard,
		flag: "hard", doc: "With hard=true the post is deleted for good."},
	{method: "POST", path: "/posts/{post_id}/resume", operation: "resumePost", tool: "resume_scheduled_posts"},
	{method: "POST", path: "/posts/{post_id}/retry", operation: "retryPost", tool: "retry_posts"},
	{method: "GET", path: "/posts/{post_id}/analytics", operation: "getPostAnalytics", tool: "get_post_analytics"},
	{method: "GET", path: "/repeats", operation: "listRepeats", tool: "list_repeats"},
	{method: "DELETE", path: "/repeats/{repeat_id}", operation: "stopRepeat", tool: "stop_repeat"},
	{method: "GET", path: "/connections", operation: "listConnections", tool: "list_connections"},
	{method: "GET", path: "/connections/{social_account_id}", operation: "getConnection", tool: "get_connection"},
	{method: "POST", path: "/connections/{social_account_id}/reauth", operation: "requestReauthLink", tool: "request_account_reauth_link"},
	{method: "GET", path: "/connections/{social_account_id}/boards", operation: "listBoards", tool: "list_pinterest_boards"},
	{method: "POST", path: "/media/upload-url", operation: "requestUploadURL", tool: "request_upload_url"},
	{method: "POST", path: "/media/attach-from-url", operation: "attachMediaFromURL", tool: "attach_media_from_url"},
	{method: "GET", path: "/media/{storage_path...}", operation: "getMediaURL", tool: "get_media_url"},
	{method: "DELETE", path: "/media/{storage_path...}", operation: "deleteMedia", tool: "delete_media"},
	{method: "GET", path: "/analytics", operation: "listAnalytics", tool: "get_account_analytics"},
	{method: "GET", path: "/content-history", operation: "listHistory", tool: "list_content_history"},
	{method: "GET", path: "/usage", operation: "getUsage", tool: "list_billing_summary"},
	{method: "GET", path: "/overview", operation: "getOverview", tool: "get_overview"},
}

// A script's unset variable must not turn a scheduled post into an immediate one.
var errBlankTime = fault.New(fault.Invalid, "scheduled_at is empty. Give a time, or leave it out to publish now.")

func nowIfUntimed(given arguments) (string, error) {
	draft, _ := given.flag("draft") // the tool refuses a bad value
	switch {
	case string(given["scheduled_at"]) == `""` && !draft:
		return "", errBlankTime
	case given.has("scheduled_at") || draft:
		return "", nil
	}
	delete(given, "scheduled_at")
	return "post_now", nil
}

func noBlankTimes(given arguments) (string, error) {
	var items []arguments
	_ = json.Unmarshal(given["posts"], &items) // the tool refuses another shape
	for i, item := range items {
		if _, err := nowIfUntimed(item); err != nil {
			return "", fault.New(fault.Invalid, "posts[%d].%v", i, err)
		}
	}
	return "", nil
}

func deleteIfHard(given arguments) (string, error) {
	hard, err := given.flag("hard")
	if delete(given, "hard"); hard {
		return "delete_scheduled_posts", nil
	}
	return "", err
}

// arguments are a call's, each as JSON.
type arguments map[string]json.RawMessage

func (a arguments) has(name string) bool { return a[name] != nil && string(a[name]) != "null" }

func (a arguments) flag(name string) (bool, error) {
	text := string(a[name])
	if unquoted, err := strconv.Unquote(text); err == nil {
		text = unquoted
	}
	if a.has(name) && text != "true" && text != "false" {
		return false, fault.New(fault.Invalid, "%s must be true or false.", name)
	}
	return text == "true", nil
}

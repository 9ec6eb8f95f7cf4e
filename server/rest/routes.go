package rest

import "strings"

// route puts a tool at an address. The path's wildcard, the query and the
// JSON body together are the tool's arguments.
type route struct {
	method, path string
	// operation names it in the OpenAPI document.
	operation, tool string
	// key is the argument that an Idempotency-Key header stands for.
	key string
	// doc says how it differs from the tool.
	doc string
}

// wildcard names the one argument that a path may hold, or is "".
func (rt route) wildcard() string {
	_, rest, _ := strings.Cut(rt.path, "{")
	name, _, _ := strings.Cut(rest, "}")
	return strings.TrimSuffix(name, "...")
}

var routes = []route{
	{method: "POST", path: "/posts", operation: "createPost", tool: "schedule_post", key: "idempotency_key",
		doc: "With no scheduled_at, and unless it is a draft, the post is published now and its id is event_id."},
	{method: "POST", path: "/posts/bulk", operation: "createPosts", tool: "bulk_schedule", key: "batch_id",
		doc: "An item with no scheduled_at, unless it is a draft, is published now."},
	{method: "POST", path: "/posts/check", operation: "checkPost", tool: "check_post"},
	{method: "GET", path: "/posts", operation: "listPosts", tool: "list_scheduled_posts"},
	{method: "GET", path: "/posts/{post_id}", operation: "getPost", tool: "get_post"},
	{method: "PATCH", path: "/posts/{post_id}", operation: "updatePost", tool: "update_post"},
	{method: "DELETE", path: "/posts/{post_id}", operation: "cancelPost", tool: "cancel_scheduled_posts",
		doc: "With hard=true the post is deleted for good."},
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

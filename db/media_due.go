package db

// PostRevision names a post as it stands.
type PostRevision struct {
	ID, WorkspaceID string
	Revision        int64
}

// PostsWithMediaDue lists the scheduled posts that have files and come due in a span, the soonest first.
func (r Reader) PostsWithMediaDue(after, until Time) ([]PostRevision, error) {
	return all[PostRevision](r, `SELECT id, workspace_id, revision`+dueInSpan+`
		WHERE status = 'scheduled' AND EXISTS (SELECT 1 FROM post_media WHERE post_id = posts.id) ORDER BY next_at`, after, until)
}

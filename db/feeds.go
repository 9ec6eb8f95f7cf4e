package db

// Feed is a blog's feed, whose new articles become posts. The schema explains the columns.
type Feed struct {
	ID, WorkspaceID string
	Address         []byte
	Host            string
	Accounts        IDs
	Template        string
	Publish         bool
	Maker
	CreatedAt, RemovedAt Time

	Revision          int64
	Title             string
	Listed            int
	ETag              string `db:"etag"`
	LastModified      string
	CheckedAt, NextAt Time
	Error             string
	FailingSince      Time
	Alerted           bool
	GapFrom, GapUntil Time
	GapCopied         bool
}

// ArticleMarks are what an article is known by.
type ArticleMarks struct {
	IDMark, LinkMark, PathMark, TitleMark, SummaryMark int64
	PublishedAt                                        Time
}

// FeedArticle is one form in which a feed has listed an article.
type FeedArticle struct {
	ID, FeedID, WorkspaceID string
	ArticleMarks
	OfferedAt Time
	BatchID   string
	Accounts  IDs
}

var (
	feedTable    = tableOf[Feed]("feeds", "id", nil)
	articleTable = tableOf[FeedArticle]("feed_articles", "id", nil)
)

// Feed finds one of a workspace's that has not been removed.
func (r Reader) Feed(workspaceID, id string) (Feed, error) {
	return feedTable.one(r, `WHERE id = ? AND workspace_id = ? AND removed_at = 0`, id, workspaceID)
}

// Feeds lists those that a workspace has not removed, oldest first.
func (r Reader) Feeds(workspaceID string) ([]Feed, error) {
	return feedTable.all(r, `WHERE workspace_id = ? AND removed_at = 0 ORDER BY id`, workspaceID)
}

// RemovedFeeds lists the ids of those that it has. It fails in the formats that had no feeds.
func (r Reader) RemovedFeeds(workspaceID string) ([]string, error) {
	return all[string](r, `SELECT id FROM feeds WHERE workspace_id = ? AND removed_at > 0`, workspaceID)
}

// DueFeeds lists those, of every workspace, that are to be checked. A check after the latest time
// was planned by a wrong clock. A failing feed may wait longer.
func (r Reader) DueFeeds(latest, latestIfFailing Time) ([]Feed, error) {
	return all[Feed](r, feedTable.selectSQL+`WHERE next_at > 0 AND next_at <= ? UNION ALL `+
		feedTable.selectSQL+`WHERE next_at > ? AND (failing_since = 0 OR next_at > ?) AND next_at > 0`, Now(), latest, latestIfFailing)
}

// AddFeed stores a new one.
func (tx *Tx) AddFeed(f *Feed) error { return feedTable.add(tx, f) }

// SaveFeed stores a change, unless the feed has been changed since it was read.
func (tx *Tx) SaveFeed(f *Feed) (saved bool, err error) {
	read := f.Revision
	f.Revision++
	count, err := tx.change(feedTable.updateSQL+` AND revision = ?`, append(values(f, feedTable.changing), f.ID, read)...)
	return count > 0, err
}

// EndFeed removes a feed. It forgets the address, and the articles that became no post.
func (tx *Tx) EndFeed(id string) error {
	if err := tx.exec(`DELETE FROM feed_articles WHERE feed_id = ? AND offered_at = 0`, id); err != nil {
		return err
	}
	return tx.exec(`UPDATE feeds SET removed_at = ?, address = NULL, next_at = 0, revision = revision + 1 WHERE id = ?`, Now(), id)
}

// FeedArticles lists what a feed remembers, oldest first.
func (r Reader) FeedArticles(feedID string) ([]FeedArticle, error) {
	return articleTable.all(r, `WHERE feed_id = ? ORDER BY id`, feedID)
}

// OfferedArticles lists those, of all a workspace's feeds, that have become posts since a time.
func (r Reader) OfferedArticles(workspaceID string, since Time) ([]FeedArticle, error) {
	return articleTable.all(r, `WHERE workspace_id = ? AND offered_at > ?`, workspaceID, since)
}

// SettledArticles lists those that have become posts since a time, of which none waits or has failed.
// It fails in the formats that had no feeds.
func (r Reader) SettledArticles(workspaceID string, since Time) ([]FeedArticle, error) {
	return articleTable.all(r, `WHERE workspace_id = ?1 AND offered_at > ?2 AND NOT EXISTS (
		SELECT 1 FROM posts WHERE posts.workspace_id = ?1 AND posts.batch_id = feed_articles.batch_id
		AND status IN ('draft', 'scheduled', 'processing', 'unconfirmed', 'failed'))`, workspaceID, since)
}

// AddFeedArticle stores one, unless it is there.
func (tx *Tx) AddFeedArticle(a *FeedArticle) error {
	return tx.exec(articleTable.insertSQL+` ON CONFLICT DO NOTHING`, values(a, articleTable.stored)...)
}

// ForgetFeedArticle deletes one.
func (tx *Tx) ForgetFeedArticle(id string) error {
	return tx.exec(`DELETE FROM feed_articles WHERE id = ?`, id)
}

// URLsSent lists the addresses of the posts that have gone to an account since a time.
func (r Reader) URLsSent(accountID string, since Time) ([]string, error) {
	return all[string](r, `SELECT url FROM posts WHERE account_id = ? AND sent_at > ? AND sent_at > 0 AND url != ''`, accountID, since)
}

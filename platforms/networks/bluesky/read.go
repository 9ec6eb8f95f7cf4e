package bluesky

import (
	"context"
	"encoding/json"
	"net/url"
	"path"
	"time"

	"postern/platforms"
)

var recordPages = platforms.Paging{Items: "records", Next: "cursor", Cursor: "cursor", MaxPages: 50, AlwaysLists: true}

// search reads the repository itself, which never lags. Records come in the
// order of their keys, newest first, and a key is made when its post is first tried.
func search(ctx context.Context, job *platforms.Job) (matches platforms.Matches, err error) {
	parent, _ := job.Parent()
	query := platforms.Values("repo", job.Account.RemoteID, "collection", postType, "limit", "100")
	oldestKey := tid(job.Since().UnixMicro(), 0)
	if job.Started.Before(job.Since()) {
		oldestKey = tid(job.Started.UnixMilli()*1000, 0)
	}
	type stored struct {
		strongRef
		Value struct {
			Text      string   `json:"text"`
			CreatedAt string   `json:"createdAt"`
			Reply     replyRef `json:"reply"`
		} `json:"value"`
	}
	request := platforms.Request{Path: "com.atproto.repo.listRecords", Query: query, Anonymous: true}
	isOld := func(listed stored) bool { return path.Base(listed.URI) < oldestKey }
	records, whole, err := platforms.ReadList(ctx, pds(job.Actor), recordPages, request, isOld)
	for _, listed := range records {
		// Other apps write this field too, and not all of them well.
		created, err := time.Parse(time.RFC3339, listed.Value.CreatedAt)
		if err == nil && listed.Value.Reply.Parent.URI == parent.ID {
			matches.Add(platforms.Candidate{Receipt: receiptOf(job, listed.strongRef), Created: created}, listed.Value.Text == job.Text)
		}
	}
	matches.Certain = whole
	return matches, err
}

func receiptOf(job *platforms.Job, written strongRef) platforms.Receipt {
	return platforms.Receipt{ID: written.URI, Ref: written.CID,
		URL: "https://bsky.app/profile/" + url.PathEscape(job.Account.RemoteID) + "/post/" + url.PathEscape(path.Base(written.URI))}
}

// Bluesky counts no views, and leaves out a deleted post.
func readFigures(ctx context.Context, s *platforms.Actor, uris []string) (map[string]platforms.Figures, error) {
	var posts []json.RawMessage
	err := pds(s).Get(ctx, "app.bsky.feed.getPosts", url.Values{"uris": uris}, platforms.Member("posts", &posts))
	paths := platforms.FigurePaths{ID: "uri", Likes: "likeCount", Comments: "replyCount", Shares: "repostCount", Quotes: "quoteCount"}
	return paths.Read(posts), err
}

package feeds

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/posts"
	"postern/platforms"
)

// overlapPeriod is how far back an article is looked for among other feeds' articles, and among Postern's own posts.
const overlapPeriod = 30 * duration.Day

// batch is a new article, with its post for each account.
type batch struct {
	offer
	id        string
	proposals []*posts.Proposal
}

// picture is an article's image, once it has been fetched.
type picture struct {
	files []db.Attachment
	// trouble says why there is no file.
	trouble string
}

func (s *Feeds) propose(ctx context.Context, caller access.Caller, stored db.Feed, postTo []db.Account, offers []offer) ([]batch, error) {
	batches := make([]batch, len(offers))
	for i, article := range offers {
		batches[i] = batch{offer: article, id: batchOf(stored, article.Article)}
		var image *picture
		for _, account := range postTo {
			post, needsImage, err := s.compose(caller.Settings, stored, article.Article, account)
			if err != nil {
				return nil, err
			}
			reasons := []string{article.doubt}
			if needsImage && image == nil {
				if image, err = s.fetchImage(ctx, caller, article.Image); err != nil {
					return nil, err
				}
			}
			if needsImage {
				post.Content.Media = image.files
				reasons = append(reasons, image.trouble)
			}
			if strings.ContainsRune(post.Content.Text+post.Content.Title, utf8.RuneError) {
				reasons = append(reasons, "The feed's text is not in the encoding that it names, so some characters could not be read.")
			}
			post.WaitReason = strings.Join(slices.DeleteFunc(reasons, func(reason string) bool { return reason == "" }), " ")
			if article.inGap {
				from := stored.GapFrom.UTC()
				post.Gap = &platforms.RestoreGap{From: from, Due: from, Restored: time.Now(), Copied: stored.GapCopied}
			}
			proposal, err := s.Posts.ProposeForFeed(ctx, caller, post)
			if err != nil {
				return nil, err
			}
			batches[i].proposals = append(batches[i].proposals, proposal)
		}
	}
	return batches, nil
}

// fetchImage stores a file that the sweep removes if no post comes to use it.
func (s *Feeds) fetchImage(ctx context.Context, caller access.Caller, address string) (*picture, error) {
	if address == "" {
		return &picture{trouble: "The article has no image."}, nil
	}
	library := s.Posts.Media
	received, err := library.Fetch(ctx, caller.Settings, address)
	if err == nil {
		defer received.Discard()
		if !strings.HasPrefix(received.Type, "image/") {
			return &picture{trouble: "The article's image is another kind of file."}, nil
		}
		received.ChargedTo = caller.AgentID()
		err = s.Posts.Folder.Store.Write(func(tx *db.Tx) error { return library.Keep(tx, caller.Workspace, received) })
	}
	if problem := fault.As(err); problem != nil {
		return &picture{trouble: "The article's image could not be fetched. " + problem.Error()}, nil
	} else if err != nil {
		return nil, err
	}
	return &picture{files: []db.Attachment{{Path: received.Path}}}, nil
}

// createAll stores each article in the transaction that stores its posts, so that a crash can part neither from the other.
func (s *Feeds) createAll(tx *db.Tx, found *findings, result *Result) error {
	if len(found.batches) == 0 {
		return nil
	}
	recent, err := tx.OfferedArticles(found.feed.WorkspaceID, db.Now().Add(-overlapPeriod))
	if err != nil {
		return err
	}
	recent = slices.DeleteFunc(recent, func(other db.FeedArticle) bool { return other.FeedID == found.feed.ID })
	for _, article := range found.batches {
		row := newRow(found.feed, article.marks)
		made := NewArticle{Title: titleOf(article.Article), BatchID: article.id}
		for _, proposal := range article.proposals {
			if there, err := isThere(tx.Reader, &article, proposal.Account, recent); err != nil {
				return err
			} else if there {
				continue
			}
			if proposal.HoldsSecret {
				made.Title = ""
			}
			if created, err := s.Posts.CreateForFeed(tx, found.caller, proposal); err != nil {
				return err
			} else if !created {
				continue
			}
			post := &proposal.Post
			made.Posts = append(made.Posts, NewPost{post.ID, post.AccountID, post.Status, post.ScheduledAt, post.ApprovalReason()})
			row.Accounts = append(row.Accounts, post.AccountID)
		}
		if len(made.Posts) > 0 {
			row.OfferedAt = db.Now()
			row.BatchID = article.id
			result.Articles = append(result.Articles, made)
		}
		if err := tx.AddFeedArticle(row); err != nil {
			return err
		}
	}
	return nil
}

// isThere reports an article whose post to the account a restore has kept, that another feed
// has brought to the account, or that is Postern's own post to it.
func isThere(r db.Reader, article *batch, account db.Account, ofOtherFeeds []db.FeedArticle) (bool, error) {
	if article.inGap {
		kept, err := r.CountPosts(db.PostFilter{Scope: db.Scope{WorkspaceID: account.WorkspaceID}, AccountID: account.ID, BatchID: article.id, Limit: 1})
		if kept > 0 || err != nil {
			return kept > 0, err
		}
	}
	for _, other := range ofOtherFeeds {
		if slices.Contains(other.Accounts, account.ID) && article.isAlso(&other.ArticleMarks) {
			return true, nil
		}
	}
	sent, err := r.URLsSent(account.ID, db.Now().Add(-overlapPeriod))
	return slices.ContainsFunc(sent, func(link string) bool {
		mark, _ := linkMarks(link)
		return mark != 0 && mark == article.marks.LinkMark
	}), err
}

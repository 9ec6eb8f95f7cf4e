package scheduler

import (
	"context"
	"time"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
	"postern/internal/service/posts"
	"postern/server/tool"
)

// ResourceTools is Tools as REST needs them, where a route names one thing and
// fails if that does. A variant comes before the tool whose name and quota it shares.
func ResourceTools(c *app.App) []*tool.Tool {
	s, tools := newScheduler(c), Tools(c, "")
	return append([]*tool.Tool{
		s.onePost(tool.Find(tools, "cancel_scheduled_posts"), s.Posts.Cancel, ""),
		s.onePost(tool.Find(tools, "resume_scheduled_posts"), s.Posts.Resume, ""),
		s.onePost(tool.Find(tools, "retry_posts"), s.Posts.Retry, ""),
		s.onePost(tool.Find(tools, "delete_scheduled_posts"), s.Posts.Delete, "Deleted."),
		s.bulkEither(tool.Find(tools, "bulk_schedule")),
		s.getConnection(), s.getPostAnalytics(), s.getMediaURL(), s.deleteMedia(),
	}, tools...)
}

func (s *scheduler) onePost(of *tool.Tool, do change, done string) *tool.Tool {
	return tool.New(of.Spec, func(_ context.Context, call *app.Call, in postIDIn) ([]Changed, error) {
		result, err := s.decide(call, func(tx *db.Tx) (*posts.Proposal, error) { return do(tx, call.Caller, in.PostID) })
		if done != "" {
			result = Changed{PostID: result.PostID, Success: true, Message: done}
		}
		return []Changed{result}, err
	})
}

// eitherIn is a post that goes now unless it has a time or is a draft.
type eitherIn struct{ scheduledIn }

func (in eitherIn) request() (posts.Request, error) {
	request, err := in.scheduledIn.request()
	if in.ScheduledAt == "" {
		request.Time = nil
	}
	return request, err
}

func (s *scheduler) bulkEither(of *tool.Tool) *tool.Tool {
	return tool.New(of.Spec, func(ctx context.Context, call *app.Call, in bulkIn[eitherIn]) (bulkOut, error) {
		out, err := bulk(ctx, s, call, in)
		for i, result := range out.Results {
			if result.EventID != "" {
				out.Results[i].ScheduleID = result.EventID
			}
		}
		return out, err
	})
}

func (s *scheduler) getConnection() *tool.Tool {
	type arguments struct {
		AccountID string `json:"social_account_id" doc:"The account's id." arg:"required"`
	}
	return tool.New(tool.Spec{Name: "get_connection", Title: "Read an account", Needs: access.Read, Hints: tool.Hints{ReadOnly: true}, Doc: "Read one account, and what it accepts."},
		func(_ context.Context, call *app.Call, in arguments) (app.Connection, error) {
			account, err := accounts.Get(s.Store.Reader, call.Scope(), in.AccountID)
			return app.ShowConnection(s.Networks, account), err
		})
}

type pathIn struct {
	Path string `json:"storage_path" doc:"The file's storage_path." arg:"required"`
}

func (s *scheduler) findFile(r db.Reader, call *app.Call, path string) error {
	_, _, err := s.Media.Find(r, call.Workspace.ID, db.Attachment{Path: path})
	if missing := fault.As(err); missing != nil {
		return fault.New(fault.NotFound, "%s", missing.For(phrase.Audience{Kind: phrase.Agent}))
	}
	return err
}

func (s *scheduler) getMediaURL() *tool.Tool {
	type arguments struct {
		pathIn
		Seconds int `json:"expires_in_seconds" doc:"How long the link works." arg:"min=1,max=3600,default=300"`
	}
	type link struct {
		URL     string `json:"view_url"`
		Seconds int    `json:"expires_in_seconds"`
	}
	return tool.New(tool.Spec{Name: "get_media_url", Title: "Get a link to a file", Needs: access.Read, Hints: tool.Hints{ReadOnly: true}, Doc: "Get a signed link that shows a stored file. An image is served without its metadata."},
		func(_ context.Context, call *app.Call, in arguments) (link, error) {
			if err := s.findFile(s.Store.Reader, call, in.Path); err != nil {
				return link{}, err
			}
			base, err := s.address(call, "A link", "read the file from the data folder")
			return link{s.Media.Sign(base, in.Path, time.Duration(in.Seconds)*time.Second), in.Seconds}, err
		})
}

func (s *scheduler) deleteMedia() *tool.Tool {
	type deletion struct {
		Path    string `json:"storage_path"`
		Deleted bool   `json:"deleted"`
	}
	return tool.New(tool.Spec{Name: "delete_media", Title: "Delete a file", Needs: access.Publish, Hints: changes, Doc: "Delete a stored file. deleted is false while a post needs it."},
		func(_ context.Context, call *app.Call, in pathIn) (deletion, error) {
			out := deletion{Path: in.Path}
			err := call.Commit(func(tx *db.Tx) error {
				if err := s.findFile(tx.Reader, call, in.Path); err != nil {
					return err
				}
				err := s.Media.Release(tx, in.Path)
				out.Deleted = fault.CodeOf(s.findFile(tx.Reader, call, in.Path)) == fault.NotFound
				return err
			})
			return out, err
		})
}

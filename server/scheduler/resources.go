package scheduler

import (
	"cmp"
	"context"
	"slices"

	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/server/tool"
)

// ResourceTools is Tools as REST needs them, where a route names one thing and
// fails if that does. A variant comes before the tool whose name it shares.
func ResourceTools(a *app.App) []*tool.Tool {
	s := newScheduler(a)
	return append([]*tool.Tool{
		s.createResource(), s.createResources(), s.removeResource(),
		tool.Of(app.ResumePosts, s.resumePosts().Spec, postIDIn.alone), tool.Of(app.RetryPosts, s.retryPosts().Spec, postIDIn.alone),
		s.getConnection(), s.getPostAnalytics(), s.getMediaURL(), s.deleteMedia(),
	}, Tools(a, "")...)
}

func (in postIDIn) alone() app.Selection { return app.OnePost(in.PostID) }

const blankTime = "scheduled_at is empty. Give a time, or leave it out to publish now."

// hasBlankTime finds what is most likely a script's unset variable.
func (in scheduledIn) hasBlankTime() bool {
	return in.ScheduledAt != nil && in.time() == "" && !in.Draft
}

func (s *scheduler) createResource() *tool.Tool {
	return tool.Around(app.SchedulePost, s.schedulePost().Spec, func(ctx context.Context, call *app.Call, in scheduleIn) (created, error) {
		if in.hasBlankTime() {
			return created{}, fault.New(fault.Invalid, blankTime)
		}
		post := in.complete(in.timedIfGiven())
		if post.Immediate() {
			return create(ctx, call, app.PostNow, post)
		}
		return create(ctx, call, app.SchedulePost, post)
	})
}

func (s *scheduler) createResources() *tool.Tool {
	run := func(ctx context.Context, call *app.Call, in bulkIn[scheduledIn]) (bulkOut, error) {
		if at := slices.IndexFunc(in.Posts, scheduledIn.hasBlankTime); at >= 0 {
			return bulkOut{}, fault.New(fault.Invalid, "posts[%d].%s", at, blankTime)
		}
		out, err := bulk(ctx, call, app.BulkSchedule, in.with(scheduledIn.timedIfGiven))
		for i, result := range out.Results {
			out.Results[i].ScheduleID = cmp.Or(result.ScheduleID, result.EventID)
		}
		return out, err
	}
	return tool.Around(app.BulkSchedule, s.bulkSchedule().Spec, run)
}

func (s *scheduler) removeResource() *tool.Tool {
	type arguments struct {
		postIDIn
		Hard bool `json:"hard" doc:"Delete the post for good."`
	}
	run := func(ctx context.Context, call *app.Call, in arguments) ([]app.ChangedPost, error) {
		if in.Hard {
			return app.DeletePosts.Do(ctx, call, in.alone())
		}
		return app.CancelPosts.Do(ctx, call, in.alone())
	}
	return tool.Around(app.CancelPosts, s.cancelPosts().Spec, run)
}

type pathIn struct {
	Path string `json:"storage_path" doc:"The file's storage_path." arg:"required"`
}

func (s *scheduler) getMediaURL() *tool.Tool {
	type arguments struct {
		pathIn
		Seconds int `json:"expires_in_seconds" doc:"How long the link works." arg:"min=1,max=3600,default=300"`
	}
	return tool.Of(app.LinkMedia, tool.Spec{
		Title: "Get a link to a file", Hints: tool.Hints{ReadOnly: true},
		Doc: "Get a signed link that shows a stored file. An image is served without its metadata.",
	}, func(in arguments) app.LinkRequest { return app.LinkRequest{Path: in.Path, Seconds: in.Seconds} })
}

func (s *scheduler) deleteMedia() *tool.Tool {
	return tool.Of(app.DeleteMedia, tool.Spec{
		Title: "Delete a file", Hints: changes, Doc: "Delete a stored file. deleted is false while a post needs it.",
	}, func(in pathIn) string { return in.Path })
}

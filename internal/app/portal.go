package app

import (
	"context"

	"postern/db"
	"postern/internal/service/access"
	"postern/internal/service/posts"
	"postern/platforms"
)

// PublishAttended sends a post while its caller waits, with a credential that the caller's process supplies.
var PublishAttended = operation(Spec{Name: "publish_attended", Needs: access.Publish, Shared: true},
	func(ctx context.Context, call *Call, in posts.Attended) (posts.Published, error) {
		published, err := call.App.Posts.Attend(ctx, call.Caller, in, call.commitLeaving(in.Actor.Network))
		return published, call.markUndone(err)
	})

// ChangeRemote makes a reply, a message, an edit or a removal on a network, while its caller waits.
var ChangeRemote = operation(Spec{Name: "change_remote", Needs: access.Publish, Shared: true},
	func(ctx context.Context, call *Call, in posts.RemoteChange) (posts.Answer, error) {
		answer, err := call.App.Posts.ChangeRemote(ctx, call.Caller, in, call.commitLeaving(in.Network))
		return answer, call.markUndone(err)
	})

// commitLeaving writes the audit row of a request that is about to leave.
func (c *Call) commitLeaving(network *platforms.Network) posts.Commit {
	return func(record func(*db.Tx) error) error {
		return c.Commit(func(tx *db.Tx) error {
			if err := record(tx); err != nil {
				return err
			}
			c.Changed("request to %s", network.Label)
			return nil
		})
	}
}

// markUndone has the second audit row say whether a recorded request that failed may have taken effect.
func (c *Call) markUndone(err error) error {
	if err != nil && c.committed {
		c.entry.MarkUndone(platforms.KindOf(err) == platforms.Unknown)
	}
	return err
}

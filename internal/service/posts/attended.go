package posts

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/google/uuid"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/platforms"
)

// An attended post is sent by the call that makes it, which alone may have its
// credential and its media's address. The publisher never sends one. It is first
// stored as its request leaves, and as unconfirmed, which is true if the process dies.

const (
	// callOption holds Attended.Call, and marks a stored post as attended.
	callOption = "portal_call"
	// A call that has recorded no outcome after this long is taken to have died.
	maxCallTime = 5 * time.Minute
	// UnknownAccount is the remote id of an account whose network would not say whose credential it is.
	UnknownAccount = "environment"
)

// Attended asks for a post that is sent while its caller waits.
type Attended struct {
	// Session has the credential, and names the account by its remote id. That account need not be connected.
	Session *platforms.Session
	Content db.Content
	External
	// Call is the tool and its arguments, for a person to read.
	Call json.RawMessage
	// Scrub removes the call's secrets from what the network says.
	Scrub func(string) string
}

// External is what a post names outside Postern.
type External struct {
	platforms.Placement
	// Media has only a URL, which may be a secret and is not stored, and a Type.
	Media platforms.Media
}

// addTo completes a post's content, and the columns that follow from that.
func (e External) addTo(post *db.Post, content *platforms.Post) {
	if e == (External{}) {
		return
	}
	content.Placement = e.Placement
	identity := []string{post.AccountID, strings.TrimSpace(post.Text)}
	if e.Media.URL != "" {
		content.Parts[0].Media = []platforms.Media{e.Media}
		identity = append(identity, e.Media.URL)
		post.MediaType = Image
	}
	if e.Media.IsVideo() {
		post.MediaType = Video
	}
	if e.ReplyTo != "" || e.Quote != "" {
		identity = append(identity, e.ReplyTo, e.Quote)
	}
	if e.Unpublished {
		identity = append(identity, "unpublished")
	}
	post.Fingerprint = fingerprint(identity...)
}

// Published is an attended post that is live, or the earlier post that it would have duplicated.
type Published struct {
	*Proposal
	Duplicate bool
	Receipt   platforms.Receipt
	// Reply is the network's answer. It is nil if that was lost, and the post was found by a look-up.
	Reply []byte
}

func isAttended(post *db.Post) bool { return post.Options[callOption] != nil }

// refuseAttended keeps an attended post out of the queue, since its row lacks what sending it takes.
func refuseAttended(post *db.Post) error {
	if !isAttended(post) {
		return nil
	}
	return fault.New(fault.Conflict, "A portal tool sent this post, so it cannot be changed or queued. "+
		"Once it is failed, call that tool again; a person can settle an unconfirmed one as failed.")
}

// Attend validates a post and sends it. The commit stores it as its request leaves.
// What the network refused, or may have published, is a *platforms.Error.
func (s *Posts) Attend(ctx context.Context, caller access.Caller, asked Attended, commit Commit) (Published, error) {
	a := &attending{Posts: s, ctx: ctx, caller: caller, asked: asked, commit: commit}
	published, err := a.send()
	if errors.Is(err, errDuplicate) {
		return Published{Proposal: a.proposal, Duplicate: true}, s.refuseMayBeDeleted(&a.proposal.Post)
	}
	return published, err
}

// proposeUnder validates the post as one of the account with this remote id.
func (a *attending) proposeUnder(r db.Reader, remoteID string) (*Proposal, error) {
	session := a.asked.Session
	account, err := r.AccountByRemoteID(a.caller.Workspace.ID, session.Network.Name, remoteID)
	if errors.Is(err, db.ErrNotFound) {
		account = standIn(a.caller.Workspace.ID, session, remoteID)
	} else if err != nil {
		return nil, err
	}
	// The session speaks for the account, whose stored credential and default options play no part.
	speaking := account
	speaking.Facts = string(session.Account.Facts)
	speaking.Options = nil
	speaking.Trouble = ""
	speaking.RemovedAt = 0
	proposal, err := a.ProposeFor(a.ctx, a.caller, speaking, Request{Content: a.asked.Content, external: a.asked.External})
	if err == nil {
		proposal.Account = account
	}
	return proposal, err
}

// standIn gives the history an account where none is connected. It counts as
// removed, so it is listed nowhere and sends nothing. Connecting it keeps its posts.
func standIn(workspaceID string, session *platforms.Session, remoteID string) db.Account {
	now := db.Now()
	network := session.Network.Name
	return db.Account{
		// Calls that run at once must agree on it, since it is part of what makes two posts the same.
		ID:          uuid.NewSHA1(uuid.Nil, []byte(workspaceID+"/"+network+"/"+remoteID)).String(),
		WorkspaceID: workspaceID, Network: network, RemoteID: remoteID,
		Handle: cmp.Or(session.Account.Handle, remoteID), CreatedAt: now, RemovedAt: now,
	}
}

// abandon tells people of an attended post whose call never ended. It is all that the publisher does with one.
func (s *Posts) abandon(due *db.Post) error {
	return s.Folder.Store.Write(func(tx *db.Tx) error {
		post, err := tx.Post(due.Scope(), due.ID)
		if err != nil {
			return err
		}
		overdue := post.Status == db.Unconfirmed && post.NextAt != 0 && post.NextAt <= db.Now()
		if !overdue {
			return nil
		}
		progress, err := s.Progress(&post)
		if err != nil {
			return err
		}
		return s.endAttended(tx, post, progress, platforms.Outcome{Status: platforms.Unconfirmed, Message: post.Error})
	})
}

// endAttended stores an outcome, and tells of it, as the publisher does of any other post's.
func (s *Posts) endAttended(tx *db.Tx, post db.Post, progress *platforms.Progress, outcome platforms.Outcome) error {
	values, err := s.Settings.For(tx.Reader, post.WorkspaceID)
	if err != nil {
		return err
	}
	attempt := &sending{Posts: s, post: post, progress: progress, values: values}
	return attempt.end(tx, outcome)
}

package posts_test

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/posts"
	"postern/internal/test/apptest"
)

// desk calls the service directly. No publisher runs: a post is sent when the test advances it.
type desk struct {
	*apptest.App
	t       *testing.T
	account string
}

func atDesk(t *testing.T, test func(*desk)) {
	synctest.Test(t, func(t *testing.T) {
		app := apptest.New(t, apptest.Options{})
		app.Set("daily_cap", "0")
		test(&desk{App: app, t: t, account: app.Practice()})
	})
}

// who is a caller's level, and the id of its key if it has one.
type who struct {
	level access.Level
	key   string
}

var (
	aPerson   = who{level: access.Person}
	publisher = who{access.Publish, "publisher"}
	drafter   = who{access.Draft, "drafter"}
)

func (d *desk) check(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *desk) caller(w who) access.Caller {
	workspace := d.Workspace()
	values, err := d.Settings.For(d.Store.Reader, workspace.ID)
	d.check(err)
	return access.Caller{Workspace: workspace, Settings: values, Reader: d.Store.Reader, Level: w.level, Key: db.Key{ID: w.key}}
}

// add stores a post of its own text. With no time, it is for now.
func (d *desk) add(w who, request posts.Request) string {
	d.t.Helper()
	request.AccountID = d.account
	request.Content.Text = db.NewID()
	caller := d.caller(w)
	proposal, err := d.Posts.Propose(d.t.Context(), caller, request)
	d.check(err)
	d.Write(func(tx *db.Tx) error { return d.Posts.Create(tx, caller, proposal) })
	return proposal.Post.ID
}

func dueInAnHour() posts.Request { return posts.Request{Time: new(apptest.In(time.Hour))} }

// practised is a post for now with the practice network's options, and so many further parts.
func practised(options string, more int) (request posts.Request) {
	if err := json.Unmarshal([]byte(options), &request.Content.Options); err != nil {
		panic(err)
	}
	for range more {
		request.Content.Thread = append(request.Content.Thread, db.Part{Text: db.NewID()})
	}
	return request
}

// postIn makes a post and takes it to a status by the way that a user would.
func (d *desk) postIn(status db.Status) (id string) {
	d.t.Helper()
	switch status {
	case db.Draft:
		id = d.add(publisher, posts.Request{Draft: true, Time: new(apptest.In(time.Hour))})
	case db.Scheduled:
		id = d.add(publisher, dueInAnHour())
	case db.Cancelled:
		id = d.postIn(db.Scheduled)
		d.check(d.do(publisher, d.Posts.Cancel, id))
	case db.Removed:
		id = d.postIn(db.Posted)
		post := d.post(id)
		d.check(post.MoveTo(db.Removed, 0))
		d.Write(func(tx *db.Tx) error { return tx.SavePost(&post) })
	default:
		id = d.add(publisher, practised(map[db.Status]string{
			db.Posted: `{}`, db.Failed: `{"rehearse":"refuse"}`, db.Unconfirmed: `{"rehearse":"lose_reply"}`, db.Processing: `{"delay":"30m"}`,
		}[status], 0))
		_ = d.advance(id)
	}
	d.expect(id, status)
	return id
}

func (d *desk) advance(id string) *posts.Obstacle {
	d.t.Helper()
	obstacle, _, err := d.Posts.Advance(d.t.Context(), d.Workspace().ID, id)
	d.check(err)
	return obstacle
}

func (d *desk) post(id string) db.Post {
	d.t.Helper()
	post, err := d.Store.Post(db.Scope{WorkspaceID: d.Workspace().ID}, id)
	d.check(err)
	return post
}

func (d *desk) expect(id string, status db.Status) db.Post {
	d.t.Helper()
	post := d.post(id)
	if post.Status != status {
		d.t.Fatalf("the post is %s, want %s: %s", post.Status, status, post.Error)
	}
	return post
}

type postChange func(*db.Tx, access.Caller, string) (*posts.Proposal, error)

func (d *desk) do(w who, change postChange, id string) error {
	caller := d.caller(w)
	return d.Store.Write(func(tx *db.Tx) error {
		_, err := change(tx, caller, id)
		return err
	})
}

func withArgument[T any](change func(*db.Tx, access.Caller, string, T) (*posts.Proposal, error), argument T) postChange {
	return func(tx *db.Tx, caller access.Caller, id string) (*posts.Proposal, error) {
		return change(tx, caller, id, argument)
	}
}

func (d *desk) refused(err error, code fault.Code, words string) {
	d.t.Helper()
	if fault.CodeOf(err) != code || !strings.Contains(fault.As(err).For(phrase.Audience{Kind: phrase.Agent}), words) {
		d.t.Errorf("got %v (code %d), want a problem with code %d and %q", err, fault.CodeOf(err), code, words)
	}
}

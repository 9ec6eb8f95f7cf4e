package posts_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/service/posts"
	"postern/platforms/networks/mastodon/mastodontest"
)

func TestWhatASecondCallIsTakenFor(t *testing.T) {
	const made, answered, refused = "made", "answered", "refused"
	const hour, now = time.Hour, time.Duration(0)
	type call struct {
		text, key string
		after     time.Duration
		private   bool
		draft     bool
		photo     int
	}
	cancel := func(a *author, id string) { a.cancelPost(id) }
	personCancels := func(a *author, id string) { a.check(a.do(aPerson, a.Posts.Cancel, id)) }
	edit := func(a *author, id string) { a.check(a.edit(id, posts.Edit{Text: new("edited")})) }
	send := func(a *author, _ string) { a.RunAfter(0, time.Minute) }
	for name, c := range map[string]struct {
		first, second    call
		between          func(*author, string)
		want, notApplied string
	}{
		"the same":               {call{after: hour}, call{after: hour}, nil, answered, ""},
		"ten minutes apart":      {call{after: hour}, call{after: hour + 10*time.Minute}, nil, answered, "scheduled_at"},
		"further apart":          {call{after: hour}, call{after: hour + 10*time.Minute + time.Second}, nil, made, ""},
		"another text":           {call{}, call{text: "!"}, nil, made, ""},
		"another file":           {call{photo: 400}, call{photo: 500}, nil, made, ""},
		"a file uploaded again":  {call{photo: 400}, call{photo: 400}, nil, answered, ""},
		"another destination":    {call{}, call{private: true}, nil, made, ""},
		"after it was sent":      {call{}, call{}, send, answered, ""},
		"after it was cancelled": {call{after: hour}, call{after: hour}, cancel, made, ""},
		"after a draft":          {call{after: hour, draft: true}, call{after: hour}, nil, made, ""},

		"two keys":                    {call{key: "a"}, call{key: "b"}, nil, made, ""},
		"a key, another time":         {call{key: "k", after: hour}, call{key: "k", after: day}, nil, answered, "scheduled_at"},
		"a key, another text":         {call{key: "k"}, call{key: "k", text: "!"}, nil, refused, ""},
		"a key, after an edit":        {call{key: "k", after: hour}, call{key: "k", after: hour}, edit, answered, "description"},
		"a key, another file":         {call{key: "k", photo: 400}, call{key: "k", photo: 500}, nil, answered, "media"},
		"a key, another destination":  {call{key: "k"}, call{key: "k", private: true}, nil, answered, "options.visibility"},
		"a key, destination left out": {call{key: "k", private: true}, call{key: "k"}, nil, answered, "options.visibility"},

		"scheduled, then now":           {call{key: "k", after: day}, call{key: "k", after: now}, nil, answered, "scheduled_at"},
		"now, then scheduled":           {call{key: "k"}, call{key: "k", after: day}, send, answered, "scheduled_at"},
		"switched after an edit":        {call{key: "k", after: day}, call{key: "k"}, edit, answered, "description scheduled_at"},
		"switched, another text":        {call{key: "k", after: day}, call{key: "k", text: "!"}, nil, made, ""},
		"switched, another destination": {call{key: "k", after: day}, call{key: "k", private: true}, nil, made, ""},
		"switched after cancelling":     {call{key: "k", after: day}, call{key: "k"}, cancel, made, ""},
		"switched, a person cancelled":  {call{key: "k", after: day}, call{key: "k"}, personCancels, answered, "scheduled_at"},
	} {
		asAuthor(t, name, func(a *author) {
			a.account, _ = a.Connect(mastodontest.Fixture())
			a = a.asAgent()
			request := func(c call) posts.Request {
				request := withKey(a.request("hello"+c.text, c.after), c.key)
				request.Draft = c.draft
				if c.private {
					request = withOption(request, "visibility", `"private"`)
				}
				if c.photo != 0 {
					request.Content.Media = a.photo(c.photo)
				}
				return request
			}
			first := a.create(request(c.first))
			if c.between != nil {
				c.between(a, first.ID)
			}
			switch second := request(c.second); c.want {
			case made:
				a.create(second)
			case refused:
				a.rejects(second, fault.Conflict, "already used")
			case answered:
				proposal, duplicate, err := a.try(second)
				a.check(err)
				a.same("a duplicate", duplicate, true)
				a.same("the post", proposal.Post.ID, first.ID)
				a.same("not applied", strings.Join(phrase.Each(proposal.NotApplied, toAgent), " "), c.notApplied)
				isAnotherPost := c.notApplied != "" && c.notApplied != "scheduled_at"
				told := strings.Contains(a.Posts.Explain(a.caller(), proposal).For(toAgent), "was not made")
				a.same("told that its own post was not made", told, isAnotherPost)
			}
		})
	}
}

func TestRetriesOfAnyShapeMakeOnePostForEachKey(t *testing.T) {
	asAuthor(t, "seeded", func(a *author) {
		random := rand.New(rand.NewPCG(1, 2))
		ids := map[string]string{}
		for range 150 {
			key := fmt.Sprint("key ", random.IntN(20))
			after := time.Duration(random.IntN(3)) * time.Hour
			proposal, duplicate, err := a.try(withKey(a.request("text of "+key, after), key))
			a.check(err)
			a.same(key+" is a duplicate", duplicate, ids[key] != "")
			if !duplicate {
				ids[key] = proposal.Post.ID
			}
			a.same(key, proposal.Post.ID, ids[key])
			time.Sleep(time.Duration(random.IntN(30)) * time.Minute)
		}
	})
}

package posts_test

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"postern/internal/lib/fault"
	"postern/internal/service/posts"
)

// charge sets one of the agent's totals, which saves storing hundreds of megabytes. The db package tests that they add up.
func (a *author) charge(column string, total int) {
	a.t.Helper()
	file, err := sql.Open("sqlite", filepath.Join(a.Dir, "postern.db"))
	a.check(err)
	_, err = file.ExecContext(a.t.Context(), "UPDATE holdings SET "+column+" = ? WHERE agent_id = ?", total, a.who.key)
	a.check(err)
	a.check(file.Close())
}

func TestAnAgentIsRefusedOnlyWhatAddsToAFullAllowance(t *testing.T) {
	const onePost = 512 + len("text 1")
	for _, c := range []struct {
		column         string
		limit, perPost int
		draft          bool
		words          string
	}{
		{"drafts", 2000, 1, true, "2000 drafts"},
		{"shelved_bytes", 32 << 20, onePost, true, "32 MiB"},
		{"unsent_bytes", 512 << 20, onePost, false, "512 MiB"},
	} {
		asAuthor(t, c.column, func(person *author) {
			agent := person.asAgent()
			request := func(n int) posts.Request {
				request := agent.request(fmt.Sprint("text ", n), time.Hour)
				request.Draft = c.draft
				return request
			}
			id := agent.create(request(1)).ID
			agent.charge(c.column, c.limit-c.perPost+1)
			agent.rejects(request(2), fault.QuotaExceeded, c.words)
			agent.charge(c.column, c.limit-c.perPost)
			agent.create(request(2))
			agent.rejects(request(3), fault.QuotaExceeded, c.words)

			agent.check(agent.edit(id, posts.Edit{Text: new("TEXT 1"), Time: "2000-01-02T00:00Z"}))
			if c.column != "drafts" {
				agent.refused(agent.edit(id, posts.Edit{Text: new("TEXT 1!")}), fault.QuotaExceeded, c.words)
			}
			person.create(request(3))
			person.asAgent().create(request(4))
		})
	}
}

func TestTheLimitsOnRepeats(t *testing.T) {
	asAuthor(t, "an agent's and the workspace's", func(person *author) {
		agent := person.asAgent()
		request := func(n int) posts.Request {
			return repeating(person.request(fmt.Sprint("daily ", n), time.Hour), "daily", "", "UTC")
		}
		for n := range 50 {
			agent.create(request(n))
		}
		agent.rejects(request(50), fault.QuotaExceeded, "50 repeats")
		for n := 50; n < 200; n++ {
			person.create(request(n))
		}
		person.rejects(request(200), fault.Conflict, "200 repeats")
	})
}

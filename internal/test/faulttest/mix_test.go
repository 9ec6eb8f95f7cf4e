//go:build outside && linux

package faulttest

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"postern/internal/test/apptest"
)

// mix is the work beyond plain posts: an agent's edits and take-downs, a person's batches, and a blog's articles.
// Each step is repeated until it has an answer, and that answer is held against the networks at once.
type mix struct {
	*install
	accounts []account
	agent    transport
	blog     blog
	// killsCommands has most commands killed at a random moment, and then run again.
	killsCommands bool
	serveIsKilled atomic.Bool
	// excuse, if set, is in the only refusal that the run's fault may cause.
	excuse string

	threads, batches, articles, repeated, killed atomic.Int64

	counting     sync.Mutex
	acknowledged []string
}

func (i *install) newMix(accounts []account, agent transport) *mix {
	m := &mix{install: i, accounts: accounts, agent: agent}
	follow(i.cli, listen(i.t, &m.blog), m.oneOfEachKind(0))
	return m
}

func (m *mix) String() string {
	return fmt.Sprintf("%d threads, %d batches and %d articles; %d commands were killed, and %d other steps were repeated",
		m.threads.Load(), m.batches.Load(), m.articles.Load(), m.killed.Load(), m.repeated.Load())
}

func (m *mix) oneOfEachKind(round int) []account {
	first := round * len(kinds) % len(m.accounts)
	return m.accounts[first : first+len(kinds)]
}

// onCue starts the workers. A cue has each one that is idle do a round, and finish waits for them.
func (m *mix) onCue() (cue, finish func()) {
	var working sync.WaitGroup
	var cues []chan struct{}
	for stream, job := range []struct {
		name   string
		rounds *atomic.Int64
		do     func(w *worker, round int)
	}{
		{"threads", &m.threads, (*worker).amendThread}, {"batches", &m.batches, (*worker).runBatch}, {"articles", &m.articles, (*worker).postArticle},
	} {
		cued := make(chan struct{}, 1)
		cues = append(cues, cued)
		working.Go(func() {
			m.t.Run(job.name, func(t *testing.T) {
				w := &worker{mix: m, t: t, dice: random(10 + stream), usual: 100 * time.Millisecond}
				for range cued {
					job.do(w, int(job.rounds.Load()))
					job.rounds.Add(1)
				}
			})
		})
	}
	cue = func() {
		for _, cued := range cues {
			select {
			case cued <- struct{}{}:
			default:
			}
		}
	}
	return cue, sync.OnceFunc(func() {
		for _, cued := range cues {
			close(cued)
		}
		working.Wait()
	})
}

// worker does one kind of the mix's work.
type worker struct {
	*mix
	t    *testing.T
	dice *rand.Rand
	// usual is how long its last whole command took.
	usual time.Duration
}

func (w *worker) acknowledge(text string, times int) {
	w.counting.Lock()
	defer w.counting.Unlock()
	w.acknowledged = append(w.acknowledged, slices.Repeat([]string{text}, times)...)
}

func (w *worker) isExcused(answer string) bool {
	return w.excuse != "" && strings.Contains(answer, w.excuse)
}

// call repeats a call until it has an answer, or until giveUp holds.
func (w *worker) call(tool string, arguments args, giveUp func() bool) (result gjson.Result) {
	w.t.Helper()
	tries := 0
	w.await(tool+" is answered", func() bool {
		var err error
		tries++
		if result, err = call(w.agent, tool, arguments); w.isExcused(fmt.Sprint(result.Raw, err)) {
			return false
		} else if errors.As(err, new(refusal)) {
			w.t.Fatal(err)
		}
		return err == nil || giveUp()
	})
	w.repeated.Add(int64(min(1, tries-1)))
	return result
}

func never() bool { return false }

// run repeats a command until it ends by itself. After every try it asks isDone, which may also check what the try left.
// It returns what the command printed, and its failure if it had one.
func (w *worker) run(isDone func() bool, words ...string) (printed gjson.Result, failure error) {
	w.t.Helper()
	wasKilled := false
	w.await(fmt.Sprint("postern ", words, " ends"), func() bool {
		var out, notes bytes.Buffer
		command, started := w.command(append(words, "--json")...), time.Now()
		command.Stdout, command.Stderr = &out, &notes
		check(w.t, command.Start())
		if w.killsCommands && w.dice.IntN(3) > 0 {
			// The first part of a command's time is only its start.
			defer time.AfterFunc(w.usual/3+upTo(w.dice, w.usual*2/3), func() { _ = command.Process.Kill() }).Stop()
		}
		err := command.Wait()
		done := isDone()
		switch printed, failure = (gjson.Result{}), nil; {
		case !command.ProcessState.Exited() && w.killsCommands:
			w.killed.Add(1)
			wasKilled = true
			return done
		case err != nil && wasKilled && done && out.Len() == 0:
			// A commit that a kill cut off from its readers can show only once the log is recovered.
			return true
		case err != nil && w.isExcused(out.String()+notes.String()):
			w.repeated.Add(1)
			return done
		case err != nil:
			failure = fmt.Errorf("postern %s: %w: %s%s", words, err, &notes, &out)
		}
		printed, w.usual = gjson.Parse(out.String()), time.Since(started)
		return true
	})
	return printed, failure
}

// posts are those with this text, in any wording.
func (w *worker) posts(text string) []record {
	return w.records(w.t, w.dir, fmt.Sprintf(`text = '%s' OR text LIKE '%[1]s%s%%'`, text, editMark))
}

// await is eventually, but its patience begins once serve is left alive. Between two kills there may be no time for a slow step.
func (w *worker) await(what string, holds func() bool) {
	w.t.Helper()
	for w.serveIsKilled.Load() {
		if holds() {
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
	eventually(w.t, what, holds)
}

func isUnderWay(post record) bool {
	return post.status == "scheduled" || post.status == "processing" && !post.awaited
}

func (w *worker) awaitOutcome(text string) (posts []record) {
	w.t.Helper()
	defer func() {
		for _, post := range posts {
			if isUnderWay(post) {
				const columns = `SELECT network, status, next_at / 1000 - unixepoch(), attempts, error, steps FROM posts`
				w.t.Logf("still under way: %q", query(w.t, w.dir, columns+` WHERE id = '`+post.id+`'`))
			}
		}
	}()
	w.await(text+" has gone out", func() bool {
		time.Sleep(50 * time.Millisecond)
		posts = w.posts(text)
		return !slices.ContainsFunc(posts, isUnderWay)
	})
	return posts
}

// wantEdited takes the report of an edit. One that is only queued must be made without another call.
func (w *worker) wantEdited(report gjson.Result, post record, text string) {
	w.t.Helper()
	if report.Get("amendment.status").Str == "queued" {
		w.await("a queued edit is made", func() bool { return w.traceOf(post.accountID, text).live == text })
		w.await("a queued edit is recorded", func() bool { return slices.Contains(w.records(w.t, w.dir, `id = '`+post.id+`'`)[0].texts, text) })
	} else if held := w.traceOf(post.accountID, text); !report.Get("success").Bool() || held.live != text {
		w.t.Errorf("the network holds %+v after the edit to %q: %s", held, text, report.Raw)
	}
}

// wantTakenDown takes the reports of a take-down. Only a post that is unconfirmed may be refused.
func (w *worker) wantTakenDown(reports gjson.Result) {
	w.t.Helper()
	for _, report := range reports.Array() {
		post := w.records(w.t, w.dir, `id = '`+report.Get("post_id").Str+`'`)[0]
		switch {
		case report.Get("amendment.status").Str == "queued":
		case report.Get("success").Bool() && post.isGone():
		case !report.Get("success").Bool() && post.status == "unconfirmed":
		default:
			w.t.Errorf("%+v after the take-down: %s", post, report.Raw)
		}
	}
}

// amendThread posts two parts. It edits them and leaves them up, edits them and takes them down, or takes them down as they leave.
func (w *worker) amendThread(round int) {
	const leaveUp, takeDownAtOnce = 0, 2
	to, text, plan := w.accounts[round%len(w.accounts)], fmt.Sprint("Thread ", round), round%3
	id := w.call("post_now", to.thread(text), never).Get("event_id").Str
	w.acknowledge(text, 1)
	if plan != takeDownAtOnce && to.canEdit() {
		if post := w.awaitOutcome(text)[0]; post.status == "posted" {
			for edit, part := range []int{0, 1, 0} {
				wording := reworded(post.texts[part], edit)
				w.wantEdited(w.call("edit_published_post", args{"post_id": id, "part": part + 1, "description": wording}, never), post, wording)
			}
		}
	} else if plan != takeDownAtOnce {
		w.awaitOutcome(text)
	}
	if plan != leaveUp {
		isAwaited := func() bool { return w.posts(text)[0].awaited }
		w.wantTakenDown(w.call("unpublish_posts", args{"post_ids": []string{id}}, isAwaited).Get("results"))
	}
}

// runBatch makes a batch, moves it, approves it, edits one of its posts, and takes two batches in three down.
func (w *worker) runBatch(round int) {
	accounts, text, batch := w.oneOfEachKind(round), fmt.Sprint("Batch ", round), fmt.Sprint("batch-", round)
	// together is a check that a change has reached all of the batch or none. It reports which.
	together := func(condition string) func() bool {
		return func() bool {
			changed := number(w.t, w.dir, `SELECT count(*) FROM posts WHERE batch_id = '`+batch+`' AND `+condition)
			if changed != 0 && changed != len(accounts) {
				w.t.Fatalf("%s holds for %d of the %d posts of %s", condition, changed, len(accounts), batch)
			}
			return changed != 0
		}
	}
	step := func(isDone func() bool, words ...string) {
		_, err := w.run(isDone, append(words, "--batch", batch)...)
		check(w.t, err)
	}
	// Making it is repeated even if it was stored, which must add nothing.
	isStored := together("true")
	step(func() bool { isStored(); return false },
		append([]string{"post", text, "--thread", secondPart(text), "--draft", "--at", apptest.In(time.Hour)}, toFlags(accounts)...)...)
	w.acknowledge(text, len(accounts))
	step(together(`scheduled_at > unixepoch('now', '2 hours') * 1000`), "posts", "move", "--shift", "2h")
	// The command also fails if a post that it approved then ends unconfirmed.
	isApproved := together(`status != 'draft'`)
	if _, err := w.run(isApproved, "posts", "approve", "--at", "now", "--batch", batch); !isApproved() {
		w.t.Fatalf("%s is not approved: %v", batch, err)
	}

	posts := w.awaitOutcome(text)
	if post := posts[round%len(posts)]; post.status == "posted" && post.network != "bluesky" {
		reports, err := w.run(never, "posts", "edit", post.id, "--text", reworded(text, 0))
		check(w.t, err)
		w.wantEdited(reports.Get("0"), post, reworded(text, 0))
	}
	// At a terminal, a take-down would wait all ten minutes for a post that is awaited.
	if round%3 == 2 || slices.ContainsFunc(posts, func(post record) bool { return post.awaited }) {
		return
	}
	isDown := func() bool {
		return !slices.ContainsFunc(w.posts(text), func(post record) bool { return post.status == "posted" })
	}
	reports, err := w.run(isDown, "posts", "unpublish", "--batch", batch)
	if !reports.IsArray() {
		check(w.t, err)
	}
	w.wantTakenDown(reports)
	if !isDown() {
		w.t.Errorf("%s is still up: %s", batch, reports.Raw)
	}
}

// postArticle has a new article found by a command, and in every other round by serve as well.
func (w *worker) postArticle(round int) {
	title := w.blog.write()
	if round%2 == 1 && w.excuse == "" {
		execute(w.t, w.dir, `UPDATE feeds SET next_at = 1`) // as if a quarter of an hour had passed
	}
	isStored := func() bool {
		stored := len(w.posts(title))
		if stored != 0 && stored != len(kinds) {
			w.t.Fatalf("%q has %d posts for %d accounts", title, stored, len(kinds))
		}
		return stored != 0
	}
	_, err := w.run(func() bool { isStored(); return false }, "feeds", "check")
	if err != nil && !strings.Contains(err.Error(), "while this check ran") || !isStored() {
		w.t.Fatalf("%q has %d posts after a check: %v", title, len(w.posts(title)), err)
	}
	w.acknowledge(title, len(kinds))
	// After its tenth article of the day, a feed's posts wait for a person.
	isApproved := func() bool { return w.posts(title)[0].status != "draft" }
	if !isApproved() {
		_, err := w.run(isApproved, "posts", "approve", "--batch", query(w.t, w.dir, `SELECT batch_id FROM posts WHERE text = '`+title+`'`)[0][0])
		check(w.t, err)
	}
}

//go:build outside && linux

package faulttest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// submitter is an agent that repeats a call, with the same key, until it has an answer.
type submitter struct {
	t        *testing.T
	accounts []account
	// It has the posts next, next+stride and so on.
	next, stride int
	acknowledged []string
	repeated     int
	// total counts every submitter's answers.
	total *atomic.Int64
}

// submit sends its posts below a number, until serve stops answering.
func (s *submitter) submit(to serving, below int) {
	for ; s.next < below; s.next += s.stride {
		text := fmt.Sprintf("Loaf %d", s.next)
		if _, err := call(to, "post_now", s.accounts[s.next%len(s.accounts)].post(text)); errors.As(err, new(refusal)) {
			s.t.Error(err)
		} else if err != nil {
			s.repeated++
			return
		}
		s.acknowledged = append(s.acknowledged, text)
		s.total.Add(1)
	}
}

func TestKills(t *testing.T) {
	const postsPerKill, agents = 10, 3
	// Each cue may add an article to the feed's accounts, and a look-up reads only 400 posts.
	kills, killsPerCue := sized(100, 1000), sized(2, 4)
	i := newInstall(t, t.TempDir())
	// Enough accounts that none has more recent posts than a look-up reads.
	accounts := i.connect(i.cli, i.server, sized(3, 40))
	i.intercept(dawdle(random(1)))
	var answered atomic.Int64
	submitters := make([]submitter, agents)
	for n := range submitters {
		submitters[n] = submitter{t: t, accounts: accounts, next: n, stride: agents, total: &answered}
	}

	var current atomic.Pointer[serving]
	mix := i.newMix(accounts, latest{&current})
	mix.killsCommands = true
	cues, finish := mix.onCue()
	defer finish()
	mix.serveIsKilled.Store(true)
	defer mix.serveIsKilled.Store(false)

	dice, begun := random(0), time.Now()
	var startUp time.Duration
	for kill := 1; kill <= kills; kill++ {
		if kill%10 == 0 {
			starting := i.startServe()
			time.Sleep(upTo(dice, startUp))
			check(t, starting.kill())
			continue
		}
		started := time.Now()
		serve := i.serve()
		startUp = time.Since(started)
		current.Store(&serve)
		if kill%killsPerCue == 1 {
			cues()
		}
		var calls sync.WaitGroup
		for n := range submitters {
			calls.Go(func() { submitters[n].submit(serve, kill*postsPerKill) })
		}
		// Counting answers spreads the kills over all the posts on a machine of any speed.
		for due := int64(kill*postsPerKill - 1 - dice.IntN(2*postsPerKill)); answered.Load() < due && time.Since(started) < patience && !t.Failed(); {
			time.Sleep(time.Millisecond)
		}
		time.Sleep(upTo(dice, 20*time.Millisecond))
		err := serve.kill()
		calls.Wait()
		check(t, err)
	}

	early := query(t, i.dir, `SELECT count(*) FROM posts WHERE sent_at > 0`)[0][0]
	serve := i.serve()
	current.Store(&serve)
	mix.serveIsKilled.Store(false)
	finish()
	acknowledged, repeated := mix.acknowledged, 0
	for n := range submitters {
		s := &submitters[n]
		s.submit(serve, kills*postsPerKill)
		acknowledged, repeated = append(acknowledged, s.acknowledged...), repeated+s.repeated
	}
	i.awaitEmptyQueue()
	count := i.judge(t, i.dir, acknowledged)
	resumed := query(t, i.dir, `SELECT count(*) FROM posts WHERE attempts > 1`)[0][0]
	if len(acknowledged) < kills*postsPerKill || count.missed+count.scheduled > 0 || resumed == "0" {
		t.Errorf("%+v, of which a kill interrupted %s", count, resumed)
	}
	t.Logf("%d kills in %v; %d posts, %s of them sent before the last kill; %d calls lost their answer; %s posts took more than one attempt; %+v",
		kills, time.Since(begun).Round(time.Second), len(acknowledged), early, repeated, resumed, count)
	t.Log(mix)
}

// latest is an agent's transport to whichever serve was started last.
type latest struct{ *atomic.Pointer[serving] }

func (l latest) exchange(message string) (string, error) { return l.Load().exchange(message) }

func upTo(dice *rand.Rand, most time.Duration) time.Duration {
	return time.Duration(dice.Int64N(int64(most)))
}

// dawdle widens the gaps on both sides of the moment at which a network acts.
func dawdle(dice *rand.Rand) func(http.ResponseWriter, func()) {
	var rolling sync.Mutex
	return func(_ http.ResponseWriter, act func()) {
		rolling.Lock()
		before, after := upTo(dice, 4*time.Millisecond), upTo(dice, 4*time.Millisecond)
		rolling.Unlock()
		time.Sleep(before)
		act()
		time.Sleep(after)
	}
}

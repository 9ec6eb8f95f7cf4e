//go:build outside && linux

package faulttest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"postern/internal/test/apptest"
	"postern/internal/test/platformtest"
)

// load is the clients of one data folder.
type load struct {
	*install
	accounts []account
	until    time.Time
	clients  sync.WaitGroup

	counting     sync.Mutex
	rounds       int
	acknowledged []string
}

// repeat has a client do a round at an interval. A round makes one post of each text.
func (l *load) repeat(name string, every time.Duration, round func(to account, now, later string) error) {
	l.clients.Go(func() {
		pace := time.Tick(every)
		for n := 0; time.Now().Before(l.until); n++ {
			now, later := fmt.Sprintf("Now %s %d", name, n), fmt.Sprintf("Later %s %d", name, n)
			if err := round(l.accounts[n%len(l.accounts)], now, later); err != nil {
				l.t.Errorf("%s: %v", name, err)
				return
			}
			l.counting.Lock()
			l.rounds, l.acknowledged = l.rounds+1, append(l.acknowledged, now, later)
			l.counting.Unlock()
			<-pace
		}
	})
}

func agentRound(over transport, to account, now, later string) error {
	sent, errNow := call(over, "post_now", to.post(now))
	planned, errLater := call(over, "schedule_post", to.post(later).With(args{"scheduled_at": apptest.In(time.Hour)}))
	_, errList := call(over, "list_scheduled_posts", args{})
	_, errGet := call(over, "get_post", args{"post_id": sent.Get("event_id").Str})
	_, errCancel := call(over, "cancel_scheduled_posts", args{"post_ids": []string{planned.Get("scheduleId").Str}})
	return errors.Join(errNow, errLater, errList, errGet, errCancel)
}

func (l *load) commandRound(to account, now, later string) error {
	second, err := json.Marshal(to.post(later))
	if err != nil {
		return err
	}
	for _, words := range [][]string{{"post", now, "--to", to.id}, {"tools", "call", "post_now", string(second)}, {"audit", "list"}} {
		if out, err := l.command(words...).CombinedOutput(); err != nil {
			return fmt.Errorf("postern %s: %w: %s", words, err, out)
		}
	}
	return nil
}

func TestMixedLoad(t *testing.T) {
	length := sized(20*time.Second, 10*time.Minute)
	l := &load{install: newInstall(t, t.TempDir())}
	l.accounts = l.connect(l.cli, l.server, 2)
	census := t.TempDir()
	self, err := os.Executable()
	check(t, err)
	counted := *l.install
	counted.program, counted.env = []string{self}, append(slices.Clip(l.env), censusVariable+"="+census)

	serve, picture := counted.serve(), platformtest.JPEG(64, 48)
	gauges := append(gaugesOf("serve", serve.process, census), gauge{name: "WAL KiB", settlesBy: 48 << 10, read: func() (int, error) {
		info, err := os.Stat(filepath.Join(l.dir, "postern.db-wal"))
		if err != nil {
			return 0, err
		}
		return int(info.Size() >> 10), nil
	}})
	l.until = time.Now().Add(length)
	l.repeat("http", 250*time.Millisecond, func(to account, now, later string) error {
		opened, errOpen := serve.exchange(apptest.Message("initialize", args{"protocolVersion": "2025-11-25", "capabilities": args{}, "clientInfo": args{"name": now, "version": "1"}}))
		stored, errUpload := serve.upload("image/jpeg", len(picture), bytes.NewReader(picture))
		wantWords(t, opened+stored, "serverInfo", "storage_path")
		return errors.Join(errOpen, errUpload, agentRound(serve, to, now, later))
	})
	for _, name := range []string{"stdio 1", "stdio 2", "stdio 3"} {
		stdio := counted.start("stdio")
		gauges = append(gauges, gaugesOf(name, stdio, census)...)
		l.repeat(name, 250*time.Millisecond, func(to account, now, later string) error { return agentRound(stdio, to, now, later) })
	}
	l.repeat("command", time.Second, l.commandRound)

	mix := l.newMix(l.accounts, serve)
	cues, finish := mix.onCue()
	defer finish()
	l.clients.Go(func() {
		for ; time.Now().Before(l.until); time.Sleep(2 * time.Second) {
			cues()
		}
	})

	time.Sleep(length / 4) // caches and pools fill
	watch(t, gauges, l.until)
	l.clients.Wait()
	finish()
	l.awaitEmptyQueue()
	count := l.judge(t, l.dir, append(l.acknowledged, mix.acknowledged...))
	if faults := regexp.MustCompile(`.*(locked|"level":"ERROR").*`).FindAllString(l.logged(), 5); faults != nil || count.unconfirmed+count.missed+int(mix.repeated.Load()) > 0 {
		t.Errorf("%+v; the log has %q", count, faults)
	}
	t.Logf("%v: %d rounds, %s audited calls, %+v", length, l.rounds, query(t, l.dir, `SELECT count(*) FROM audit`)[0][0], count)
	t.Log(mix)
}

// gauge is a figure that must not rise by more than its slack, or past the value by which it settles.
type gauge struct {
	name             string
	slack, settlesBy int
	read             func() (int, error)
}

func gaugesOf(name string, p process, census string) []gauge {
	pid := strconv.Itoa(p.Process.Pid)
	return []gauge{
		// The slack is what SQLite's page caches and the sessions in memory can still grow by.
		{name: name + " memory KiB", slack: 24 << 10, read: func() (int, error) { return p.kibibytes("RssAnon") }},
		{name: name + " goroutines", slack: 15, read: func() (int, error) {
			count, _ := os.ReadFile(filepath.Join(census, pid))
			return strconv.Atoi(string(count))
		}},
		{name: name + " descriptors", slack: 15, read: func() (int, error) {
			open, err := os.ReadDir("/proc/" + pid + "/fd")
			return len(open), err
		}},
	}
}

// watch compares each gauge's median over the first third of the time with that over the last.
func watch(t *testing.T, gauges []gauge, until time.Time) {
	samples := make([][]int, len(gauges))
	for ; time.Now().Before(until); time.Sleep(330 * time.Millisecond) {
		for at, g := range gauges {
			value, err := g.read()
			if err != nil {
				t.Errorf("%s: %v", g.name, err)
			}
			samples[at] = append(samples[at], value)
		}
	}
	median := func(values []int) int { return slices.Sorted(slices.Values(values))[len(values)/2] }
	for at, g := range gauges {
		all, third := samples[at], len(samples[at])/3
		early, middle, late := median(all[:third]), median(all[third:2*third]), median(all[2*third:])
		t.Logf("%-20s %6d %6d %6d, at most %d", g.name, early, middle, late, slices.Max(all))
		if late > max(early+g.slack, g.settlesBy) {
			t.Errorf("%s rose from %d to %d", g.name, early, late)
		}
	}
}

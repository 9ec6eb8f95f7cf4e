//go:build outside && linux

package faulttest

import (
	"fmt"
	"syscall"
	"testing"
	"time"
)

func TestSuspendedAndWoken(t *testing.T) {
	i := newInstall(t, t.TempDir())
	accounts := connect(i.cli, i.server, 1)
	serve, stdio := i.serve(), i.start("stdio")
	postToAll := func(over transport, label string) (texts []string) {
		for _, to := range accounts {
			texts = append(texts, fmt.Sprint(label, " to ", to.name))
			_, err := call(over, "post_now", to.post(texts[len(texts)-1]))
			check(t, err)
		}
		return texts
	}
	texts, answer := i.sendAndWithhold(serve, accounts)
	texts = append(texts, postToAll(serve, "Queued behind")...)
	i.cli("settings", "set", "late_limit", "1s")

	check(t, serve.Process.Signal(syscall.SIGSTOP))
	answer()
	// The sleeper keeps the publisher's lock, so stdio must send none of these.
	texts = append(texts, postToAll(stdio, "While asleep")...)
	// The long form sleeps through the timeout of the requests in flight.
	time.Sleep(sized(2*time.Second, 35*time.Second))
	check(t, serve.Process.Signal(syscall.SIGCONT))
	i.awaitEmptyQueue()

	i.cli("settings", "set", "late_limit", "6h")
	texts = append(texts, postToAll(serve, "Awake again")...)
	i.awaitEmptyQueue()
	count := i.judge(t, i.dir, texts)
	if count.posted+count.unconfirmedButLive != 8 || count.missed != 8 {
		t.Errorf("got %+v, want 8 public and 8 missed", count)
	}
	t.Logf("%+v", count)
}

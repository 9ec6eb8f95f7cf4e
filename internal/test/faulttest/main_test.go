//go:build outside && linux

package faulttest

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"postern/internal/cli"
	"postern/internal/test/apptest"
)

var (
	full = flag.Bool("full", false, "run at the sizes that the manual states")
	seed = flag.Uint64("seed", 1, "the seed of every random choice")

	// binary is the postern command, built for this run.
	binary string
)

type args = apptest.Args

// With this variable naming a folder, the test binary is the postern command,
// and keeps its count of goroutines there, which nothing outside it can see.
const censusVariable = "POSTERN_TEST_CENSUS"

func TestMain(m *testing.M) {
	if dir := os.Getenv(censusVariable); dir != "" {
		go keepCensus(filepath.Join(dir, fmt.Sprint(os.Getpid())))
		os.Exit(cli.Main())
	}
	dir, err := os.MkdirTemp("", "faulttest")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "postern")
	if out, err := exec.Command("go", "build", "-o", binary, "postern").CombinedOutput(); err != nil {
		log.Panicf("go build: %v: %s", err, out)
	}
	m.Run()
}

func keepCensus(path string) {
	for ; ; time.Sleep(200 * time.Millisecond) {
		_ = os.WriteFile(path+".new", fmt.Append(nil, runtime.NumGoroutine()), 0o600)
		_ = os.Rename(path+".new", path)
	}
}

func sized[T any](short, long T) T {
	if *full {
		return long
	}
	return short
}

func random(stream int) *rand.Rand { return rand.New(rand.NewPCG(*seed, uint64(stream))) }

// patience is far more than anything here should take, so that a busy machine fails nothing.
const patience = 2 * time.Minute

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantWords(t *testing.T, got string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(got, word) {
			t.Errorf("%q is missing from: %.600s", word, got)
		}
	}
}

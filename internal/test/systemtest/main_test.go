// Package systemtest holds the tests that span the whole program: real
// processes, random sequences of calls, and servers and clients that others wrote.
package systemtest

import (
	"testing"

	"postern/internal/test/apptest"
)

type args = apptest.Args

func TestMain(m *testing.M) { apptest.Main(m) }

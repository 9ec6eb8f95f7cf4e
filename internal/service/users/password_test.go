package users

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"postern/internal/lib/fault"
)

func TestAHashMatchesOnlyItsPassword(t *testing.T) {
	l := NewLogins(nil, nil)
	fresh, err := l.hash(t.Context(), "pão de queijo")
	if err != nil || !strings.HasPrefix(fresh, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Fatalf("the hash is %q: %v", fresh, err)
	}
	cheaper, err := l.derive(t.Context(), "pão de queijo", []byte("another salt"), cost{kibibytes: 64, passes: 1, lanes: 2})
	if err != nil {
		t.Fatal(err)
	}
	for name, tt := range map[string]struct {
		stored, password string
		want             bool
	}{
		"the same":                    {fresh, "pão de queijo", true},
		"an accent composed apart":    {fresh, "pa\u0303o de queijo", true},
		"another":                     {fresh, "pao de queijo", false},
		"a hash made at another cost": {cheaper, "pão de queijo", true},
		"no password set":             {"", "", false},
	} {
		if got, err := l.matches(t.Context(), tt.stored, tt.password); got != tt.want || err != nil {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestHashingWaitsItsTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := NewLogins(nil, nil)
		for range maxHashesAtOnce {
			l.hashing <- struct{}{}
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := l.matches(ctx, "", "a guess"); fault.CodeOf(err) != fault.Unavailable {
			t.Errorf("with no room, the error is %v", err)
		}
	})
}

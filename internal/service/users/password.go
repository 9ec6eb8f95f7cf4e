package users

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"postern/internal/lib/fault"
)

// MinPassword is in characters.
const MinPassword = 10

const (
	maxPassword     = 1000
	maxHashesAtOnce = 2
	hashBytes       = 32
	costFormat      = "m=%d,t=%d,p=%d"
)

type cost struct {
	kibibytes, passes uint32
	lanes             uint8
}

// OWASP's least for Argon2id. Each hash records its own, so this can rise.
var currentCost = cost{kibibytes: 19 << 10, passes: 2, lanes: 1}

// derive waits its turn, so that a flood of attempts cannot exhaust memory.
func (l *Logins) derive(ctx context.Context, password string, salt []byte, c cost) (string, error) {
	select {
	case l.hashing <- struct{}{}:
		defer func() { <-l.hashing }()
	case <-ctx.Done():
		return "", fault.New(fault.Unavailable, "Too many people are signing in. Try again.")
	}
	// Keyboards differ in how they compose an accent.
	key := argon2.IDKey([]byte(norm.NFKC.String(password)), salt, c.passes, c.kibibytes, c.lanes, hashBytes)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s", argon2.Version, c.kibibytes, c.passes, c.lanes, encode(salt), encode(key)), nil
}

func (l *Logins) hash(ctx context.Context, password string) (string, error) {
	if length := utf8.RuneCountInString(password); length < MinPassword || length > maxPassword {
		return "", fault.New(fault.Invalid, "A password needs %d to %d characters, and this one has %d.", MinPassword, maxPassword, length)
	}
	return l.derive(ctx, password, []byte(rand.Text()), currentCost)
}

// matches takes as long with no stored hash, so that timing does not tell which names exist.
func (l *Logins) matches(ctx context.Context, stored, password string) (bool, error) {
	c, salt := currentCost, []byte("no such user")
	if fields := strings.Split(stored, "$"); len(fields) == 6 {
		_, err := fmt.Sscanf(fields[3], costFormat, &c.kibibytes, &c.passes, &c.lanes)
		if err == nil {
			salt, err = base64.RawStdEncoding.DecodeString(fields[4])
		}
		if err != nil {
			return false, fmt.Errorf("read a password hash: %w", err)
		}
	}
	derived, err := l.derive(ctx, password, salt, c)
	return err == nil && subtle.ConstantTimeCompare([]byte(derived), []byte(stored)) == 1, err
}

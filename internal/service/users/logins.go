package users

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/lib/ratelimit"
	"postern/internal/lib/secret"
)

// LoginLifetime is how long a browser stays signed in.
const LoginLifetime = 30 * duration.Day

const (
	maxLogins = 20
	// Attempts in a minute. A name has more, so that one stranger cannot lock its owner out.
	attemptsPerAddress = 10
	attemptsPerName    = 30
)

// Logins signs people in.
type Logins struct {
	store    *db.Store
	attempts ratelimit.Limiter
	hashing  chan struct{}
}

// NewLogins makes the service. A process needs one, since it counts the attempts.
func NewLogins(store *db.Store) *Logins {
	return &Logins{store: store, hashing: make(chan struct{}, hashesAtOnce)}
}

// Browser is where an attempt comes from.
type Browser struct{ Address, UserAgent string }

var errWrongPassword = fault.New(fault.Denied, "The name or the password is wrong.")

// SignIn checks a password, and returns the token of a new login.
func (l *Logins) SignIn(ctx context.Context, from Browser, name, password string) (string, error) {
	user, err := l.verify(ctx, from, name, password)
	if err != nil {
		return "", err
	}
	return l.begin(from, "", func(r db.Reader) (db.User, error) { return unchanged(r, user) })
}

// Join spends a link to set a password. The user's other logins end.
func (l *Logins) Join(ctx context.Context, from Browser, linkToken, password string) (string, error) {
	if _, err := ByLink(l.store.Reader, linkToken); err != nil {
		return "", err
	}
	hash, err := l.hash(ctx, password)
	if err != nil {
		return "", err
	}
	return l.begin(from, hash, func(r db.Reader) (db.User, error) { return ByLink(r, linkToken) })
}

// ChangePassword replaces a password that is known. The user's other logins end.
func (l *Logins) ChangePassword(ctx context.Context, from Browser, name, old, password string) (string, error) {
	user, err := l.verify(ctx, from, name, old)
	if errors.Is(err, errWrongPassword) {
		return "", fault.New(fault.Denied, "The current password is wrong. Nothing was changed.")
	} else if err != nil {
		return "", err
	}
	hash, err := l.hash(ctx, password)
	if err != nil {
		return "", err
	}
	return l.begin(from, hash, func(r db.Reader) (db.User, error) { return unchanged(r, user) })
}

func (l *Logins) verify(ctx context.Context, from Browser, name, password string) (db.User, error) {
	name = strings.TrimSpace(name)
	wait := l.attempts.Take(from.Address, attemptsPerAddress)
	if wait == 0 {
		wait = l.attempts.Take(secret.Hash(strings.ToLower(name)), attemptsPerName)
	}
	if wait > 0 {
		refusal := fault.New(fault.RateLimited, "Too many attempts. Wait %s, then try again.", duration.Format(wait))
		refusal.RetryAfter = wait
		return db.User{}, refusal
	}
	user, err := l.store.UserByName(name)
	if err != nil && !errors.Is(err, db.ErrNotFound) {
		return user, err
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	right, err := l.matches(ctx, user.Password, password)
	if err == nil && !right {
		err = errWrongPassword
	}
	return user, err
}

// unchanged refuses a password that was replaced while it was being checked.
func unchanged(r db.Reader, checked db.User) (db.User, error) {
	user, err := r.User(checked.ID)
	if errors.Is(err, db.ErrNotFound) || err == nil && user.Password != checked.Password {
		err = errWrongPassword
	}
	return user, err
}

// begin starts a login for the user that find gives, after storing their new password if there is one.
func (l *Logins) begin(from Browser, newHash string, find func(db.Reader) (db.User, error)) (string, error) {
	token := rand.Text()
	return token, l.store.Write(func(tx *db.Tx) error {
		user, err := find(tx.Reader)
		if err == nil && newHash != "" {
			user.Password, user.LinkHash, user.LinkExpiresAt = newHash, "", 0
			err = errors.Join(tx.PutUser(user), tx.EndLogins(user.ID))
		}
		if err != nil {
			return err
		}
		login := db.Login{ID: db.NewID(), UserID: user.ID, UserAgent: fault.Clip(from.UserAgent, 300), CreatedAt: db.Now()}
		return tx.AddLogin(login, secret.Hash(token), maxLogins)
	})
}

// ByToken finds who holds a login. It returns db.ErrNotFound if that has ended.
func (l *Logins) ByToken(token string) (db.User, db.Login, error) {
	login, err := l.store.Login(secret.Hash(token), db.Now().Add(-LoginLifetime))
	if err != nil {
		return db.User{}, login, err
	}
	user, err := l.store.User(login.UserID)
	return user, login, err
}

// Of lists a user's logins, newest first.
func (l *Logins) Of(user db.User) ([]db.Login, error) {
	return l.store.Logins(user.ID, db.Now().Add(-LoginLifetime))
}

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
	"postern/internal/service/access"
	"postern/internal/service/audit"
)

// LoginLifetime is how long a browser stays signed in.
const LoginLifetime = 30 * duration.Day

const (
	maxLogins = 20
	// Attempts in a minute. A name has more, so that one stranger cannot lock its owner out.
	maxAttemptsPerAddress = 10
	maxAttemptsPerName    = 30
)

const passwordSet = "Set a new password, and signed the other browsers out."

// Logins signs people in.
type Logins struct {
	audit    *audit.Log
	store    *db.Store
	attempts ratelimit.Limiter
	hashing  chan struct{}
}

// NewLogins makes the service. A process needs one, since it counts the attempts.
func NewLogins(store *db.Store, log *audit.Log) *Logins {
	return &Logins{store: store, audit: log, hashing: make(chan struct{}, maxHashesAtOnce)}
}

var errWrongPassword = fault.New(fault.Denied, "The name or the password is wrong.")

// SignIn checks a password, and returns the token of a new login.
func (l *Logins) SignIn(ctx context.Context, from audit.Origin, name, password string) (token string, err error) {
	user, err := l.verify(ctx, from, name, password)
	if err == nil {
		token, err = l.begin(newLogin{rand.Text(), from, "", unchanged(user)}, "sign_in", "Signed in.")
	}
	// The row leaves the name out, since a password is often typed there. A throttled attempt has none, or it could fill the log.
	if errors.Is(err, errWrongPassword) {
		entry := audit.NewEntry(access.Caller{}, from, "sign_in", nil)
		entry.Describe(err.Error())
		l.audit.Announce(entry, l.audit.Record(entry, audit.Denied))
	}
	return token, err
}

// Join spends a link to set a password, and returns the token of a new login.
func (l *Logins) Join(ctx context.Context, from audit.Origin, linkToken, password string) (string, error) {
	holder := func(r db.Reader) (db.User, error) { return ByLink(r, linkToken) }
	if _, err := holder(l.store.Reader); err != nil {
		return "", err
	}
	hash, err := l.hash(ctx, password)
	if err != nil {
		return "", err
	}
	return l.begin(newLogin{rand.Text(), from, hash, holder}, "set_password", passwordSet)
}

// ChangePassword checks the current password and replaces it, and returns the token of a new login.
func (l *Logins) ChangePassword(
	ctx context.Context, from audit.Origin, name, current, password string, call audit.Committer,
) (string, error) {
	user, err := l.verify(ctx, from, name, current)
	if errors.Is(err, errWrongPassword) {
		return "", fault.New(fault.Denied, "The current password is wrong. Nothing was changed.")
	} else if err != nil {
		return "", err
	}
	hash, err := l.hash(ctx, password)
	if err != nil {
		return "", err
	}
	login := newLogin{rand.Text(), from, hash, unchanged(user)}
	call.Changed(passwordSet)
	return login.token, call.Commit(func(tx *db.Tx) error {
		_, err := login.store(tx)
		return err
	})
}

func (l *Logins) verify(ctx context.Context, from audit.Origin, name, password string) (db.User, error) {
	name = strings.TrimSpace(name)
	wait := l.attempts.Take(from.IPHash, maxAttemptsPerAddress)
	if wait == 0 {
		wait = l.attempts.Take(secret.Hash(strings.ToLower(name)), maxAttemptsPerName)
	}
	if wait > 0 {
		return db.User{}, fault.TooSoon(wait, "Too many attempts. Wait %s, then try again.", duration.Format(wait))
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

// unchanged finds a user again, and refuses a password that was replaced while it was being checked.
func unchanged(checked db.User) func(db.Reader) (db.User, error) {
	return func(r db.Reader) (db.User, error) {
		user, err := db.Find[db.User](r, checked.ID)
		replaced := err == nil && user.Password != checked.Password
		if replaced || errors.Is(err, db.ErrNotFound) {
			return user, errWrongPassword
		}
		return user, err
	}
}

// newLogin is a login that is not stored yet.
type newLogin struct {
	token string
	from  audit.Origin
	// passwordHash is "" unless the user has a new password.
	passwordHash string
	// findUser checks again, in the transaction, what the login rests on.
	findUser func(db.Reader) (db.User, error)
}

// store starts the login. A new password ends the user's link and their other logins.
func (n newLogin) store(tx *db.Tx) (db.User, error) {
	user, err := n.findUser(tx.Reader)
	if err != nil {
		return user, err
	}
	if n.passwordHash != "" {
		user.Password = n.passwordHash
		if err := endLinkAndLogins(tx, user); err != nil {
			return user, err
		}
	}
	login := db.Login{ID: db.NewID(), UserID: user.ID, UserAgent: fault.Clip(n.from.UserAgent, 300), CreatedAt: db.Now()}
	return user, tx.AddLogin(login, secret.Hash(n.token), maxLogins)
}

// endLinkAndLogins stores the user with no link, and signs them out everywhere.
func endLinkAndLogins(tx *db.Tx, user db.User) error {
	user.LinkHash = ""
	user.LinkExpiresAt = 0
	if err := db.Put(tx, user); err != nil {
		return err
	}
	return tx.EndLogins(user.ID)
}

// begin stores the login of someone who was no caller yet, with its audit row.
func (l *Logins) begin(login newLogin, event, outcome string) (string, error) {
	return login.token, l.store.Write(func(tx *db.Tx) error {
		user, err := login.store(tx)
		if err != nil {
			return err
		}
		login.from.ClientName = user.Name
		return l.audit.AddOwn(tx, access.Caller{Level: access.Person, Person: user.Name}, login.from, event, outcome, audit.OK)
	})
}

// ByToken finds who holds a login. It returns db.ErrNotFound if that has ended.
func (l *Logins) ByToken(token string) (db.User, db.Login, error) {
	login, err := l.store.Login(secret.Hash(token), db.Now().Add(-LoginLifetime))
	if err != nil {
		return db.User{}, login, err
	}
	user, err := db.Find[db.User](l.store.Reader, login.UserID)
	return user, login, err
}

// Of lists a user's logins, newest first.
func (l *Logins) Of(user db.User) ([]db.Login, error) {
	return l.store.Logins(user.ID, db.Now().Add(-LoginLifetime))
}

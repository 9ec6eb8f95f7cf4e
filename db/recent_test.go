package db

import (
	"errors"
	"fmt"
	"sync"
	"testing"
)

func TestACallSeesEveryChangeBeforeItThoughLooksAreShared(t *testing.T) {
	store := withAccount(t)
	mustWrite(t, store, func(tx *Tx) error { return tx.StartFolder("check") })
	var callers sync.WaitGroup
	for i := range 16 {
		callers.Go(func() {
			account := Account{ID: fmt.Sprint("account ", i), WorkspaceID: "w", RemoteID: fmt.Sprint(i)}
			for round := range 30 {
				account.Name = fmt.Sprint("name ", round)
				written := store.Write(func(tx *Tx) error { return Put(tx, account) })
				recent, looked := store.Recent()
				got, err := recent.Account(Scope{WorkspaceID: "w"}, account.ID)
				if err = errors.Join(written, looked, err); err != nil || got.Name != account.Name {
					t.Errorf("%s has %q, want %q: %v", account.ID, got.Name, account.Name, err)
				}
			}
		})
	}
	callers.Wait()
}

func TestARememberedSessionFollowsEveryChange(t *testing.T) {
	store := withAccount(t)
	mustWrite(t, store, func(tx *Tx) error { return tx.StartFolder("check") })
	expect := func(keyID, id, want string, wantErr error) {
		t.Helper()
		recent, err := store.Recent()
		if err != nil {
			t.Fatal(err)
		}
		if got, err := recent.ClientOfOpenSession(keyID, id); got != want || !errors.Is(err, wantErr) {
			t.Errorf("session %s of key %s has the client %q and the error %v, want %q and %v", id, keyID, got, err, want, wantErr)
		}
	}
	for id, end := range map[string]func(*Tx) error{
		"ended": func(tx *Tx) error { return tx.EndSession("k", "ended") },
		"swept": func(tx *Tx) error { return tx.exec(`DELETE FROM sessions`) },
	} {
		expect("k", id, "", ErrNotFound)
		for _, name := range []string{"", "named"} {
			mustWrite(t, store, func(tx *Tx) error { return tx.TouchSession(Session{ID: id, KeyID: "k", ClientName: name}) })
			expect("k", id, name, nil)
		}
		expect("other", id, "", ErrNotFound)
		mustWrite(t, store, end)
		expect("k", id, "", ErrNotFound)
	}
}

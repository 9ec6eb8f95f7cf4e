package db

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func anyOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// withRandomPosts stores posts of two workspaces, and gives them in the order of a list.
func withRandomPosts(t *testing.T, random *rand.Rand) (*Store, []*Post) {
	t.Helper()
	store := withAccount(t)
	accounts := []Account{{ID: "a", WorkspaceID: "w"}, {ID: "b", WorkspaceID: "w", RemoteID: "b"}, {ID: "c", WorkspaceID: "other"}}
	var posts []*Post
	mustWrite(t, store, func(tx *Tx) error {
		err := cmp.Or(Put(tx, Workspace{ID: "other", Name: "other"}), Put(tx, accounts[1]), Put(tx, accounts[2]))
		for i := 0; i < 300 && err == nil; i++ {
			post, account := newPost(anyOf(random, Scheduled, anyOf(random, Statuses...))), anyOf(random, accounts...)
			post.WorkspaceID, post.AccountID, post.Author = account.WorkspaceID, account.ID, anyOf(random, "", "agent", "agent 2", "Éditeur")
			post.ScheduledAt = 1 + Time(random.IntN(50))
			if post.Status.Queued() || post.Status == Unconfirmed {
				post.NextAt = anyOf(random, post.ScheduledAt, 1+Time(random.IntN(50)))
			}
			posts = append(posts, post)
			err = tx.AddPost(post)
		}
		return err
	})
	slices.SortStableFunc(posts, func(a, b *Post) int { return cmp.Compare(a.ScheduledAt, b.ScheduledAt) })
	return store, posts
}

func idsOf[T any](rows []T, id func(T) (string, bool)) (ids []string) {
	for _, row := range rows {
		if id, chosen := id(row); chosen {
			ids = append(ids, id)
		}
	}
	return ids
}

func TestListsByAccountAndAuthorFindWhatReadingEveryRowWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	store, posts := withRandomPosts(t, random)
	for range 300 {
		by := PostFilter{
			Scope:     Scope{WorkspaceID: "w", Accounts: anyOf(random, nil, IDs{"b"}, IDs{"a", "b"})},
			AccountID: anyOf(random, "", "a", "b", "c"), Author: anyOf(random, "", "", "agent", "Éditeur", "nobody"),
			NewestFirst: anyOf(random, true, false), Limit: anyOf(random, 1, 7, 300),
		}
		statuses := anyOf(random, Statuses, []Status{Scheduled}, []Status{Draft, Posted})
		want := idsOf(posts, func(p *Post) (string, bool) {
			inScope := p.WorkspaceID == "w" && (by.Scope.Accounts == nil || slices.Contains(by.Scope.Accounts, p.AccountID))
			matches := cmp.Or(by.AccountID, p.AccountID) == p.AccountID && cmp.Or(by.Author, p.Author) == p.Author
			return p.ID, inScope && matches && slices.Contains(statuses, p.Status)
		})
		if by.NewestFirst {
			slices.Reverse(want)
		}
		want = want[:min(len(want), by.Limit)]
		listed, err := store.Posts(by, statuses...)
		if got := idsOf(listed, func(p PostSummary) (string, bool) { return p.ID, true }); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%+v in %v lists %v, want %v: %v", by, statuses, got, want, err)
		}
	}
}

func TestEveryPostIsDueFromItsNextAt(t *testing.T) {
	store, posts := withRandomPosts(t, rand.New(rand.NewPCG(3, 4)))
	for now := range Time(52) {
		want := idsOf(posts, func(p *Post) (string, bool) { return p.ID, p.NextAt > 0 && p.NextAt <= now })
		due, err := store.DuePosts(now)
		if got := idsOf(due, func(p DuePost) (string, bool) { return p.ID, true }); err != nil || !slices.Equal(got, want) {
			t.Fatalf("at %d the due posts are %v, want %v: %v", now, got, want, err)
		}
	}
}

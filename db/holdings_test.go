package db

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestHoldingsAreTheSumOfWhatIsCharged(t *testing.T) {
	store, random := openForTest(t), rand.New(rand.NewPCG(1, 2))
	agents := []string{"", "first", "second"}
	scramble := func(post *Post) {
		standAs(post, Statuses[random.IntN(len(Statuses))])
		post.ChargedTo = agents[random.IntN(len(agents))]
		post.SentAt = Time(random.IntN(3) / 2)
		post.Title = strings.Repeat("é", random.IntN(5))
		post.Text = strings.Repeat("🍞\x00", random.IntN(5))
		post.FirstComment = strings.Repeat("<", random.IntN(3))
	}
	stored := map[string]*Post{}
	step := func(tx *Tx) error {
		id := fmt.Sprint(random.IntN(20))
		post := stored[id]
		switch {
		case post == nil:
			stored[id] = &Post{ID: id, WorkspaceID: "w", AccountID: "a"}
			scramble(stored[id])
			return tx.AddPost(stored[id])
		case random.IntN(4) == 0:
			delete(stored, id)
			return Delete[Post](tx, post.ID)
		}
		scramble(post)
		return tx.SavePost(post)
	}
	compare := func(tx *Tx, agent string) error {
		var want Holding
		for _, post := range stored {
			if share, _ := post.Holding(); post.ChargedTo == agent {
				want.Drafts += share.Drafts
				want.UnsentBytes += share.UnsentBytes
				want.ShelvedBytes += share.ShelvedBytes
			}
		}
		got, err := tx.Holding("w", agent)
		if err == nil && got != want {
			return fmt.Errorf("%s holds %+v, want %+v", agent, got, want)
		}
		return err
	}
	err := store.Write(func(tx *Tx) error {
		if err := Put(tx, Workspace{ID: "w", Name: "w"}); err != nil {
			return err
		}
		err := Put(tx, Account{ID: "a", WorkspaceID: "w"})
		for i := 0; i < 500 && err == nil; i++ {
			if err = step(tx); err == nil {
				err = compare(tx, agents[1+i%2])
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

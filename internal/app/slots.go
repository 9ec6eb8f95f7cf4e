package app

import (
	"cmp"
	"strings"
	"time"

	"postern/db"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
	"postern/internal/service/posts"
)

// Slots are the weekly times that an account's queued posts take.
type Slots struct {
	AccountID string   `json:"social_account_id"`
	Times     []string `json:"times"`
	Timezone  string   `json:"timezone,omitempty"`
}

// ShownSlots is an account's slots, with the next one that is free.
type ShownSlots struct {
	Slots
	NextFree db.Time `json:"next_free"`

	Account db.Account     `json:"-"`
	Zone    *time.Location `json:"-"`
}

// SetSlots replaces an account's slots, or with no times removes them.
var SetSlots = change(Spec{Name: "set_slots", Needs: access.Person, LogsInput: true},
	func(call *Call, tx *db.Tx, in Slots) (ShownSlots, error) {
		account, err := accounts.Get(tx.Reader, call.Scope(), in.AccountID)
		if err != nil {
			return ShownSlots{}, err
		}
		if err := call.App.Posts.SetSlots(tx, call.Caller, account, in.Times, in.Timezone); err != nil {
			return ShownSlots{}, err
		}
		shown, err := call.showSlots(tx.Reader, account)
		call.Changed("The slots of %s: %s.", accounts.Describe(account), cmp.Or(strings.Join(shown.Times, "; "), "none"))
		return shown, err
	})

// ListSlots lists the accounts that have slots.
var ListSlots = read("list_slots", access.Person, func(call *Call, _ None) ([]ShownSlots, error) {
	all, err := call.App.Store.Accounts(call.Scope())
	listed := []ShownSlots{}
	for _, account := range all {
		shown, err := call.showSlots(call.App.Store.Reader, account)
		if err != nil {
			return nil, err
		}
		if len(shown.Times) > 0 {
			listed = append(listed, shown)
		}
	}
	return listed, err
})

func (c *Call) showSlots(r db.Reader, account db.Account) (ShownSlots, error) {
	slots, err := posts.SlotsOf(r, account.ID)
	shown := ShownSlots{Slots: Slots{AccountID: account.ID, Times: slots.Lines()}, Account: account, Zone: slots.Zone}
	if err != nil || len(slots.Times) == 0 {
		return shown, err
	}
	shown.Timezone = slots.Zone.String()
	free, err := slots.Free(r, c.Caller, account, 0, posts.Never, 1)
	if len(free) > 0 {
		shown.NextFree = free[0]
	}
	return shown, err
}

package cli

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/when"
	"postern/internal/service/accounts"
	"postern/internal/service/posts"
	"postern/server/scheduler"
)

func (p Process) calendarCommands() []*cli.Command {
	return []*cli.Command{
		group("slots", "set the weekly times that queued posts take",
			p.command(command{
				name: "set", args: "ACCOUNT TIMES...", about: "replace an account's slots",
				example: "postern slots set bluesky \"mon-fri 09:00\" \"sat 10:00 16:30\"\npostern post \"Oat bread today\" --to bluesky --at next_slot",
				flags:   []cli.Flag{&cli.StringFlag{Name: "timezone", Usage: "the `zone` of the times", DefaultText: "the workspace's"}},
				run:     setSlots,
			}),
			p.command(command{name: "list", about: "list each account's slots, and its next free one", example: "postern slots list", run: listSlots}),
			p.command(command{name: "clear", args: "ACCOUNT", about: "remove an account's slots; its posts keep their times", example: "postern slots clear bluesky", run: setSlots}),
		),
		group("repeats", "see and stop the posts that repeat",
			p.command(command{
				name: "list", about: "list the repeats that have not ended",
				example: "postern repeats list\npostern post \"We are open\" --to bluesky --at 2027-03-01T09:00 --repeat mon-fri", run: listRepeats,
			}),
			p.command(command{name: "stop", args: "ID", about: "end a repeat, and cancel its post that waits", example: "postern repeats stop ID", run: stopRepeat}),
		),
	}
}

type shownSlots struct {
	AccountID string   `json:"social_account_id"`
	Times     []string `json:"times"`
	Timezone  string   `json:"timezone,omitempty"`
	NextFree  db.Time  `json:"next_free"`

	account db.Account
	next    string
}

func (i *invocation) readSlots(account db.Account) (shownSlots, error) {
	slots, err := posts.SlotsOf(i.app.Store.Reader, account.ID)
	shown := shownSlots{AccountID: account.ID, Times: slots.Lines(), account: account, next: "none"}
	if err != nil || len(slots.Times) == 0 {
		return shown, err
	}
	shown.Timezone = slots.Zone.String()
	free, err := slots.Free(i.app.Store.Reader, i.operator, account, 0, posts.Never, 1)
	if len(free) > 0 {
		shown.NextFree, shown.next = free[0], when.Spoken(free[0].UTC(), slots.Zone)
	}
	return shown, err
}

func setSlots(i *invocation) error {
	account, err := accounts.Choose(i.app.Store.Reader, i.operator.Scope(), i.Args().First())
	if err != nil {
		return err
	}
	err = i.app.Store.Write(func(tx *db.Tx) error {
		return i.app.Posts.SetSlots(tx, i.operator, account, i.Args().Tail(), i.String("timezone"))
	})
	if err != nil {
		return err
	}
	shown, err := i.readSlots(account)
	switch {
	case err != nil:
		return err
	case len(shown.Times) == 0:
		return i.result(shown, "%s has no slots now.", accounts.Describe(account))
	}
	return i.result(shown, "%s has slots at %s. The next free one is %s.", accounts.Describe(account), strings.Join(shown.Times, "; "), shown.next)
}

func listSlots(i *invocation) error {
	all, err := i.app.Store.Accounts(i.operator.Scope())
	rows := make([]shownSlots, len(all))
	for at := 0; at < len(all) && err == nil; at++ {
		rows[at], err = i.readSlots(all[at])
	}
	if err != nil {
		return err
	}
	rows = slices.DeleteFunc(rows, func(row shownSlots) bool { return len(row.Times) == 0 })
	return table(i, rows, `No slots. Set some with: postern slots set ACCOUNT "mon-fri 09:00"`, "ACCOUNT,NEXT FREE,SLOTS", func(row shownSlots) []string {
		return []string{accounts.Describe(row.account), row.next, strings.Join(row.Times, "; ")}
	})
}

func listRepeats(i *invocation) error {
	rows, err := app.ShowRepeats(i.app.Store.Reader, i.operator.Scope())
	if err != nil {
		return err
	}
	return table(i, rows, "No repeats. Make one with: "+i.commandHere("post TEXT --at TIME --repeat daily"), "ID,NEXT,REPEATS,ACCOUNT,TEXT", func(row app.Repeat) []string {
		account, _ := i.app.Store.Account(i.operator.Scope(), row.AccountID) // an account is never deleted
		next := i.clock(row.NextAt)
		if row.Draft {
			next = "draft"
		}
		return []string{row.ID, next, row.Rule, accounts.Describe(account), row.Description}
	})
}

func stopRepeat(i *invocation) error {
	var stopped scheduler.Stopped
	if err := i.do("stop_repeat", scheduler.StopRepeat{RepeatID: i.Args().First()}, &stopped); err != nil {
		return err
	}
	return i.result(stopped, "%s", stopped.Message)
}

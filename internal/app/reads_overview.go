package app

import (
	"time"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/duration"
	"postern/internal/lib/phrase"
	"postern/internal/lib/when"
	"postern/internal/service/access"
	"postern/internal/service/alerts"
	"postern/internal/service/media"
	"postern/internal/service/posts"
)

// Needs is all that a person should know about or deal with.
type Needs struct {
	posts.Attention
	Publisher posts.PublisherState
	// NoAlerts says which events nobody would be told of, or is "".
	NoAlerts        string
	FailingWebhooks []db.Webhook
	// Elsewhere has the person's other workspaces in which something waits.
	Elsewhere []WaitingIn
}

// WaitingIn is what waits for a person in one workspace.
type WaitingIn struct {
	Workspace db.Workspace
	What      string
}

// NeedsQuery says whether to look in the person's other workspaces too.
type NeedsQuery struct{ Elsewhere bool }

// GetNeeds reads what waits for a person.
var GetNeeds = read("get_needs", access.Person, func(call *Call, query NeedsQuery) (needs Needs, err error) {
	if needs.Attention, err = call.App.Posts.Attention(call.Caller, call.Audience); err != nil {
		return needs, err
	}
	if needs.Publisher, err = call.App.Posts.Publisher(call.Scope()); err != nil {
		return needs, err
	}
	if query.Elsewhere {
		if needs.Elsewhere, err = waitingElsewhere(call); err != nil {
			return needs, err
		}
	}
	if needs.FailingWebhooks, err = alerts.Failing(call.Reader, call.Workspace.ID); err != nil {
		return needs, err
	}
	needs.NoAlerts, err = alerts.Unreported(call.Reader, call.Workspace.ID)
	return needs, err
})

func waitingElsewhere(call *Call) (found []WaitingIn, err error) {
	person := db.User{ID: call.MemberID, Name: call.Person, Operator: call.Level == access.Operator}
	workspaces, err := call.App.Store.WorkspacesOf(person)
	if err != nil {
		return nil, err
	}
	for _, workspace := range workspaces {
		if workspace.ID == call.Workspace.ID {
			continue
		}
		there, err := call.App.Callers.SignedIn(person, workspace)
		if err != nil {
			return nil, err
		}
		what, err := posts.Waiting(there.Reader, there)
		if err != nil {
			return nil, err
		}
		if what != "" {
			found = append(found, WaitingIn{workspace, what})
		}
	}
	return found, nil
}

const maxNextPosts = 5

type overview struct {
	Now         db.Time        `json:"now"`
	LocalTime   string         `json:"local_time"`
	Weekday     string         `json:"weekday"`
	Timezone    *string        `json:"timezone"`
	Workspace   string         `json:"workspace"`
	Access      string         `json:"access"`
	Paused      bool           `json:"paused"`
	PauseReason string         `json:"pause_reason,omitempty"`
	Hold        string         `json:"hold"`
	Serving     bool           `json:"serve_running"`
	DailyCap    int            `json:"daily_cap"`
	CapLeft     map[string]int `json:"posts_left_now,omitempty"`
	QuotaLeft   map[string]int `json:"monthly_calls_left,omitempty"`
	Brief       string         `json:"brief"`
	Rules       Rules          `json:"rules"`
	Next        []Listed       `json:"next"`
	Attention   shownAttention `json:"needs_attention"`
	Rejected    *shownGroup    `json:"recently_rejected,omitempty"`
	Notes       []string       `json:"notes,omitempty"`
	// Amendments counts the edits and take-downs that await approval.
	Amendments int `json:"amendments_awaiting_approval,omitempty"`
}

type shownAttention struct {
	Drafts      shownGroup   `json:"drafts"`
	SentBack    shownGroup   `json:"changes_requested"`
	Failed      shownGroup   `json:"failed"`
	Unconfirmed shownGroup   `json:"unconfirmed"`
	Stuck       shownGroup   `json:"stuck"`
	Reconnect   []AccountRef `json:"accounts_to_reconnect"`
}

type shownGroup struct {
	Count int      `json:"count"`
	First []Listed `json:"first,omitempty"`
}

func showGroup(group posts.Group) shownGroup {
	return shownGroup{group.Count, ShowPage(Shorten(group.Page))}
}

// GetOverview reads the time, the limits left, the next posts and what needs attention.
var GetOverview = read("get_overview", access.Read, func(call *Call, _ None) (overview, error) {
	next, err := posts.List(call.Reader, call.Caller, posts.Query{Statuses: []db.Status{db.Scheduled}, Limit: maxNextPosts})
	if err != nil {
		return overview{}, err
	}
	needs, err := call.App.Posts.Attention(call.Caller, call.Audience)
	if err != nil {
		return overview{}, err
	}
	usage, err := usageOf(call, None{})
	if err != nil {
		return overview{}, err
	}
	values, now := call.Settings, time.Now().UTC()
	out := overview{
		Now: db.At(now.Truncate(time.Second)), LocalTime: when.Local(now, values.Zone), Weekday: now.Weekday().String(),
		Workspace: call.Workspace.Name, Access: call.Level.String(), Paused: values.Paused,
		PauseReason: values.WhyPaused().For(call.Audience),
		Hold:        duration.Format(values.Hold), Serving: call.App.Serving(), DailyCap: values.DailyCap,
		CapLeft: usage.PostsLeft, QuotaLeft: map[string]int{}, Next: ShowPage(Shorten(next)),
		Attention: shownAttention{
			showGroup(needs.Drafts), showGroup(needs.SentBack), showGroup(needs.Failed),
			showGroup(needs.Unconfirmed), showGroup(needs.Stuck), []AccountRef{},
		},
	}
	out.Amendments = needs.Amendments
	out.Brief = values.Brief
	if out.Rules, err = rulesOf(call); err != nil {
		return overview{}, err
	}
	for _, account := range needs.Reconnect {
		out.Attention.Reconnect = append(out.Attention.Reconnect, RefTo(account))
	}
	for name, quota := range usage.Quotas {
		if usage.Plan.Metered {
			out.QuotaLeft[name] = max(0, quota-usage.Calls[name])
		}
	}
	var notes []phrase.Phrase
	if values.Zone != nil {
		out.Timezone = new(values.Zone.String())
		out.Weekday = now.In(values.Zone).Weekday().String()
	} else {
		notes = append(notes, advice.NoZoneYet)
	}
	if call.Level == access.Draft {
		notes = append(notes, phrase.Plain("With draft access, your posts wait for a person's approval."))
	}
	if needs.SentBack.Count > 0 && call.Level >= access.Draft {
		notes = append(notes, advice.ReadRequestsForChanges)
	}
	if needs.Rejected.Count > 0 {
		out.Rejected = new(showGroup(needs.Rejected))
	}
	if !out.Serving {
		notes = append(notes, advice.NotServing)
	}
	out.Notes = phrase.Each(notes, call.Audience)
	return out, nil
})

// Usage is how much of each limit a workspace has used.
type Usage struct {
	Plan access.Plan
	// Calls counts agents' calls this month, and Quotas has each operation's limit on a metered plan.
	Calls, Quotas map[string]int
	// PostsLeft is the room under the daily cap on each network. It is empty if there is no cap.
	PostsLeft   map[string]int
	Accounts    int
	StoredBytes int64
}

// GetUsage reads the plan, and what is used of its limits and of the daily cap.
var GetUsage = read("list_billing_summary", access.Read, usageOf)

func usageOf(call *Call, _ None) (usage Usage, err error) {
	usage = Usage{Plan: access.PlanOf(call.Workspace), Quotas: map[string]int{}, PostsLeft: map[string]int{}}
	for _, spec := range declared {
		if spec.Quota > 0 {
			usage.Quotas[spec.Name] = spec.Quota
		}
	}
	if usage.Calls, err = call.Reader.Usage(call.Workspace.ID, Month()); err != nil {
		return usage, err
	}
	accounts, err := call.Reader.Accounts(call.Scope())
	if err != nil {
		return usage, err
	}
	usage.Accounts = len(accounts)
	capped := call.App.Networks.TakingPosts()
	for _, account := range accounts {
		_, counted := usage.PostsLeft[account.Network]
		if counted || call.Settings.DailyCap == 0 || capped.Find(account.Network) == nil {
			continue
		}
		if usage.PostsLeft[account.Network], err = posts.RoomNow(call.Reader, call.Caller, account.Network); err != nil {
			return usage, err
		}
	}
	usage.StoredBytes, err = media.StoredBytes(call.Reader, call.Workspace.ID)
	return usage, err
}

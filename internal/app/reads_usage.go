package app

import (
	"postern/internal/service/access"
	"postern/internal/service/media"
	"postern/internal/service/posts"
)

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
var GetUsage = read("list_billing_summary", access.Read, func(call *Call, _ None) (Usage, error) { return usageOf(call) })

func usageOf(call *Call) (Usage, error) {
	usage := Usage{Plan: access.PlanOf(call.Workspace), Calls: map[string]int{}, Quotas: map[string]int{}, PostsLeft: map[string]int{}}
	for _, spec := range declared {
		if spec.Quota > 0 {
			usage.Quotas[spec.Name] = spec.Quota
		}
	}
	counts, err := call.Reader.Usage(call.Workspace.ID, Month())
	if err != nil {
		return usage, err
	}
	for _, count := range counts {
		usage.Calls[count.Tool] = count.Calls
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

// CallsLeft is what remains of each quota, or nothing on a plan that is not metered.
func (u Usage) CallsLeft() map[string]int {
	left := map[string]int{}
	for name, quota := range u.Quotas {
		if u.Plan.Metered {
			left[name] = max(0, quota-u.Calls[name])
		}
	}
	return left
}

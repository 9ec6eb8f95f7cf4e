package web

import (
	"fmt"
	"slices"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/alerts"
)

func (s *site) routeAlerts() {
	const all, one = inWorkspace + "/alerts", inWorkspace + "/alerts/{id}"
	s.page(all, people, s.showAlerts)
	s.form(all, people, s.addWebhook, s.showAlerts)
	s.page(one, people, s.showWebhook)
	s.form(one+"/test", people, s.testWebhook, s.showWebhook)
	s.form(one+"/switch", people, controlled(s.switchWebhook), s.showWebhook)
	s.form(one+"/replay", people, s.replay, s.showWebhook)
	s.form(one+"/remove", people, controlled(s.removeWebhook), s.showWebhook)
}

// hookKind is a kind of webhook, with what it needs to be given.
type hookKind struct {
	Name, Label, About string
	Asks               []ask
}

func hookKinds() []hookKind {
	field := func(name, prompt string) ask { return ask{Name: name, Prompt: prompt, Secret: name == "token"} }
	kinds := []hookKind{
		{alerts.Ntfy, "ntfy", "A push message on your phone.", []ask{field("url", "The topic's URL, such as https://ntfy.sh/TOPIC"), field("token", "Access token, if the topic needs one")}},
		{Name: alerts.Telegram, Label: "Telegram", About: "A message from your bot."},
		{Name: alerts.Discord, Label: "Discord", About: "A message in a channel."},
		{Name: alerts.Slack, Label: "Slack", About: "A message in a channel."},
		{alerts.Signed, "Webhook", "Signed JSON for a program.", []ask{field("url", "URL")}},
	}
	for i, kind := range kinds {
		for _, asked := range alerts.Asks(kind.Name) {
			kinds[i].Asks = append(kinds[i].Asks, field(string(asked.Field), asked.Prompt))
		}
	}
	return kinds
}

type hookView struct {
	db.Webhook
	State, Path string
}

func (v *visit) viewHook(hook db.Webhook) hookView {
	return hookView{hook, alerts.State(hook), v.Base() + "/alerts/" + hook.ID}
}

func (s *site) showAlerts(v *visit) error {
	hooks, err := s.Store.Webhooks(v.Workspace.ID)
	if err != nil {
		return err
	}
	page := struct {
		Hooks  []hookView
		Kinds  []hookKind
		Kind   hookKind
		Events []alerts.Type
	}{Kinds: hookKinds()}
	page.Kind = page.Kinds[max(0, slices.IndexFunc(page.Kinds, func(k hookKind) bool { return k.Name == v.Field("kind") }))]
	page.Events = alerts.Offered(v.Caller, page.Kind.Name)
	for _, hook := range hooks {
		page.Hooks = append(page.Hooks, v.viewHook(hook))
	}
	return v.render("alerts", page)
}

func (s *site) addWebhook(v *visit) error {
	added, err := s.Webhooks.Add(v.r.Context(), v.Caller, alerts.Request{
		Kind: v.Field("kind"), URL: v.Field("url"), Token: v.Field("token"), Handle: v.Field("handle"), Events: v.r.Form["event"],
	})
	if err != nil {
		return err
	}
	v.record("add_webhook", subject{added.ID, alerts.Describe(added.Webhook)})
	return v.doneWith(v.viewHook(added.Webhook).Path, notice{Text: "Added. Send a test to see that it arrives.", Secret: added.Secret})
}

func (v *visit) hook() (hookView, error) {
	hook, err := alerts.Get(v.site.Store.Reader, v.Workspace.ID, v.r.PathValue("id"))
	return v.viewHook(hook), err
}

// controlled runs a change only for a person who controls the path's webhook.
func controlled(change handler) handler {
	return func(v *visit) error {
		hook, err := v.hook()
		if err != nil {
			return err
		}
		if err := alerts.CheckControl(v.site.Store.Reader, v.Caller, hook.Webhook); err != nil {
			return err
		}
		return change(v)
	}
}

func (s *site) showWebhook(v *visit) (err error) {
	var page struct {
		hookView
		Log  []alerts.Logged
		More more
	}
	if page.hookView, err = v.hook(); err != nil {
		return err
	}
	filter := db.DeliveryFilter{ExceptType: alerts.HiddenFrom(v.Caller), After: v.Field("after"), Limit: pageRows + 1}
	if page.Log, err = s.Webhooks.Deliveries(v.Workspace.ID, page.ID, filter); err != nil {
		return err
	}
	if len(page.Log) > pageRows {
		page.Log = page.Log[:pageRows]
		page.More = more{page.Path + "?after=" + page.Log[pageRows-1].EventID, "Next page"}
	}
	return v.render("webhook", page)
}

func (v *visit) doneWithHook(message string) error {
	return v.done(v.Base()+"/alerts/"+v.r.PathValue("id"), message)
}

func (s *site) testWebhook(v *visit) error {
	try, err := s.Webhooks.Test(v.r.Context(), v.Workspace.ID, v.r.PathValue("id"))
	if err != nil {
		return err
	}
	if try.Error != "" {
		return fault.New(fault.Upstream, "The test was not delivered. %s", try.Error)
	}
	return v.doneWithHook(fmt.Sprintf("The test was delivered in %d ms.", try.LatencyMS))
}

func (s *site) switchWebhook(v *visit) error {
	name, turn := "disable_webhook", s.Webhooks.Disable
	if v.Field("to") == "on" {
		name, turn = "enable_webhook", s.Webhooks.Enable
	}
	hook, err := turn(v.Workspace.ID, v.r.PathValue("id"))
	if err != nil {
		return err
	}
	v.record(name, subject{hook.ID, alerts.Describe(hook)})
	return v.doneWithHook("")
}

func (s *site) replay(v *visit) (err error) {
	queued := 1
	if event := v.Field("event"); event != "" {
		err = s.Webhooks.Replay(v.r.Context(), v.Workspace.ID, v.r.PathValue("id"), event)
	} else {
		queued, err = s.Webhooks.ReplayUndelivered(v.r.Context(), v.Workspace.ID, v.r.PathValue("id"))
	}
	if err != nil {
		return err
	}
	return v.doneWithHook(fmt.Sprintf("Events queued again: %d.", queued))
}

func (s *site) removeWebhook(v *visit) error {
	hook, err := s.Webhooks.Remove(v.r.Context(), v.Workspace.ID, v.r.PathValue("id"))
	if err != nil {
		return err
	}
	v.record("remove_webhook", subject{hook.ID, alerts.Describe(hook)})
	return v.done(v.Base()+"/alerts", "Removed "+alerts.Describe(hook)+".")
}

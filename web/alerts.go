package web

import (
	"fmt"
	"slices"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/alerts"
)

func (s *site) routeAlerts() {
	const all, one = inWorkspace + "/alerts", inWorkspace + "/alerts/{id}"
	s.page(all, people, s.showAlerts)
	s.form(all, people, s.addWebhook, s.showAlerts)
	s.page(one, people, s.showWebhook)
	s.form(one+"/test", people, s.testWebhook, s.showWebhook)
	s.form(one+"/switch", people, s.switchWebhook, s.showWebhook)
	s.form(one+"/replay", people, s.replay, s.showWebhook)
	s.form(one+"/remove", people, s.removeWebhook, s.showWebhook)
}

// webhookKind is a kind of webhook, with what it needs to be given.
type webhookKind struct {
	Name, Label, About string
	Asks               []ask
}

func webhookKinds() []webhookKind {
	field := func(name, prompt string) ask { return ask{Name: name, Prompt: prompt, Secret: name == "token"} }
	kinds := []webhookKind{
		{alerts.Ntfy, "ntfy", "A push message on your phone.", []ask{
			field("url", "The topic's URL, such as https://ntfy.sh/TOPIC"),
			field("token", "Access token, if the topic needs one"),
		}},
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

type webhookView struct {
	db.Webhook
	State, Path string
}

func (v *visit) viewWebhook(webhook db.Webhook) webhookView {
	return webhookView{webhook, alerts.State(webhook), v.Base() + "/alerts/" + webhook.ID}
}

func (s *site) showAlerts(v *visit) error {
	webhooks, err := app.ListWebhooks.Do(v.r.Context(), v.call, app.None{})
	if err != nil {
		return err
	}
	page := struct {
		Webhooks []webhookView
		Kinds    []webhookKind
		Kind     webhookKind
		Events   []alerts.Type
	}{Kinds: webhookKinds()}
	page.Kind = page.Kinds[max(0, slices.IndexFunc(page.Kinds, func(k webhookKind) bool { return k.Name == v.Field("kind") }))]
	page.Events = alerts.Offered(v.Caller, page.Kind.Name)
	for _, webhook := range webhooks {
		page.Webhooks = append(page.Webhooks, v.viewWebhook(webhook))
	}
	return v.render("alerts", page)
}

func (s *site) addWebhook(v *visit) error {
	added, err := app.AddWebhook.Do(v.r.Context(), v.call, alerts.Request{
		Kind: v.Field("kind"), URL: v.Field("url"), Token: v.Field("token"), Handle: v.Field("handle"), Events: v.r.Form["event"],
	})
	if err != nil {
		return err
	}
	message := notice{Text: "Added. Send a test to see that it arrives.", Secret: added.Secret}
	return v.doneWith(v.viewWebhook(added.Webhook).Path, message)
}

func (s *site) showWebhook(v *visit) error {
	webhook, err := alerts.Get(v.call.Reader, v.Workspace.ID, v.r.PathValue("id"))
	if err != nil {
		return err
	}
	page := struct {
		webhookView
		Log  []alerts.Logged
		More string
	}{webhookView: v.viewWebhook(webhook)}
	query := app.DeliveryQuery{WebhookID: webhook.ID, DeliveryFilter: db.DeliveryFilter{After: v.Field("after"), Limit: pageRows + 1}}
	if page.Log, err = app.ListDeliveries.Do(v.r.Context(), v.call, query); err != nil {
		return err
	}
	if len(page.Log) > pageRows {
		page.Log = page.Log[:pageRows]
		page.More = page.Path + "?after=" + page.Log[pageRows-1].EventID
	}
	return v.render("webhook", page)
}

func (v *visit) doneWithWebhook(message string) error {
	return v.done(v.Base()+"/alerts/"+v.r.PathValue("id"), message)
}

func (s *site) testWebhook(v *visit) error {
	try, err := app.TestWebhook.Do(v.r.Context(), v.call, v.r.PathValue("id"))
	if err != nil {
		return err
	}
	if try.Error != "" {
		return alerts.Undelivered(try)
	}
	return v.doneWithWebhook(fmt.Sprintf("The test was delivered in %d ms.", try.LatencyMS))
}

func (s *site) switchWebhook(v *visit) error {
	operation := app.DisableWebhook
	if v.Field("to") == "on" {
		operation = app.EnableWebhook
	}
	if _, err := operation.Do(v.r.Context(), v.call, v.r.PathValue("id")); err != nil {
		return err
	}
	return v.doneWithWebhook("")
}

func (s *site) replay(v *visit) error {
	replayed, err := app.ReplayDeliveries.Do(v.r.Context(), v.call, app.Replay{WebhookID: v.r.PathValue("id"), EventID: v.Field("event")})
	if err != nil {
		return err
	}
	return v.doneWithWebhook(fmt.Sprintf("Events queued again: %d.", replayed.Queued))
}

func (s *site) removeWebhook(v *visit) error {
	webhook, err := app.RemoveWebhook.Do(v.r.Context(), v.call, v.r.PathValue("id"))
	if err != nil {
		return err
	}
	return v.done(v.Base()+"/alerts", "Removed "+alerts.Describe(webhook)+".")
}

package app_test

import (
	"net/http"

	"postern/internal/app"
	"postern/internal/service/alerts"
	"postern/internal/test/apptest"
)

var sampleWebhook = alerts.Request{URL: "https://ntfy.sh/" + sampleSecret, Token: sampleSecret}

// testedWebhook adds a webhook whose receiver refuses everything, and logs one test there.
func testedWebhook(a *apptest.App) string {
	a.Internet.Serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, r.URL.String(), http.StatusForbidden)
	}))
	id := do(a, app.AddWebhook, sampleWebhook).ID
	do(a, app.TestWebhook, id)
	return id
}

func deliveriesOfWebhook(a *apptest.App) app.DeliveryQuery {
	query := app.DeliveryQuery{WebhookID: testedWebhook(a)}
	query.Limit = -1
	return query
}

var (
	_ = sample(app.ListWebhooks, given(app.None{}))
	_ = sample(app.ListDeliveries, deliveriesOfWebhook)
	_ = sample(app.AddWebhook, given(sampleWebhook))
	_ = sample(app.TestWebhook, testedWebhook)
	_ = sample(app.DisableWebhook, testedWebhook)
	_ = sample(app.RemoveWebhook, testedWebhook)
	_ = sample(app.EnableWebhook, func(a *apptest.App) string { return do(a, app.DisableWebhook, testedWebhook(a)).ID })
	_ = sample(app.ReplayDeliveries, func(a *apptest.App) app.Replay {
		test := do(a, app.ListDeliveries, deliveriesOfWebhook(a))[0]
		return app.Replay{WebhookID: test.WebhookID, EventID: test.EventID}
	})
)

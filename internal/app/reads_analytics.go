package app

import (
	"context"
	"slices"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/analytics"
	"postern/internal/service/posts"
)

// ListFigures lists published posts with their figures, newest first. It asks the networks for those that are old.
var ListFigures = operation(Spec{Name: "get_account_analytics", Needs: access.Read, Reads: true},
	func(ctx context.Context, call *Call, query posts.Query) ([]analytics.Row, error) {
		return call.App.Analytics.Latest(ctx, call.Caller, query)
	})

// GetFigures is ListFigures for the post that has an id.
var GetFigures = operation(Spec{Name: "get_post_analytics", Needs: access.Read, Reads: true},
	func(ctx context.Context, call *Call, id string) ([]analytics.Row, error) {
		post, err := posts.Get(call.Reader, call.Scope(), id)
		if err != nil {
			return nil, err
		}
		if post.Status != db.Posted {
			return nil, fault.New(fault.NotFound, "The post is %s, so it has no figures. Ask again once it is posted.", post.Status)
		}
		sent := post.SentAt.String()
		query := posts.Query{AccountID: post.AccountID, RemoteID: post.RemoteID, From: sent, To: sent}
		rows, err := call.App.Analytics.Latest(ctx, call.Caller, query)
		// With no remote id, the query also finds whatever else the account sent in that millisecond.
		return slices.DeleteFunc(rows, func(row analytics.Row) bool { return row.Post.ID != post.ID }), err
	})

// Period chooses the past days of one account, or of all.
type Period struct {
	AccountID string
	Days      int
}

// Trend is what posts gained on each day of a period, and which did best.
type Trend struct {
	Days []db.Gain
	Top  []analytics.Row
}

const maxTopPosts = 10

// GetTrend reads a period's stored figures. It asks no network.
var GetTrend = read("get_analytics_trend", access.Person, func(call *Call, period Period) (trend Trend, err error) {
	query := posts.Query{AccountID: period.AccountID, From: analytics.Since(period.Days), Limit: maxTopPosts}
	if trend.Top, err = call.App.Analytics.Top(call.Caller, query); err != nil {
		return trend, err
	}
	trend.Days, err = call.App.Analytics.Daily(call.Scope(), period.AccountID, period.Days)
	return trend, err
})

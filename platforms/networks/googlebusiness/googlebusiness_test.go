package googlebusiness_test

import (
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/googlebusiness"
	"postern/platforms/networks/googlebusiness/googlebusinesstest"
)

func TestSuite(t *testing.T) {
	platformtest.Suite(t, googlebusinesstest.Fixture(), googlebusinesstest.Cases(t)...)
}

func TestAcceptance(t *testing.T) {
	with := func(options string) platforms.Post {
		post := platformtest.Text("Rye")
		if err := json.Unmarshal([]byte(options), &post.Options); err != nil {
			t.Fatal(err)
		}
		return post
	}
	for problem, post := range map[string]platforms.Post{
		"1,501 of 1,500":         platformtest.Text(strings.Repeat("a", 1501)),
		"takes no videos":        platformtest.WithMedia("Rye", platformtest.Video(t, 10)),
		"at least 250×250":       platformtest.WithMedia("Rye", platformtest.Image(t, 249, 600)),
		"at least 10 KB":         platformtest.WithMedia("Rye", platforms.Media{Type: platforms.PNG, Size: 900}),
		"title is missing":       with(`{"type":"event"}`),
		"options.starts must be": with(`{"type":"offer","starts":"2027-03-04T09:00Z"}`),
		"options.ends must be a": with(`{"type":"event","starts":"2027-03-04"}`),
		"must be after":          with(`{"type":"event","starts":"2027-03-04","ends":"2027-03-03"}`),
		"belong to an event":     with(`{"starts":"2027-03-04"}`),
		"belong to an offer":     with(`{"coupon_code":"SPRING"}`),
		"no button on an offer":  with(`{"type":"offer","button":"call"}`),
		"button_url is missing":  with(`{"button":"book"}`),
		"button that leads":      with(`{"button":"call","button_url":"https://bakery.example"}`),
		"is no web address":      with(`{"button":"book","button_url":"bakery.example"}`),
		"must be a language tag": with(`{"language":"Portuguese"}`),
	} {
		if got := googlebusiness.Network.Problems(platforms.Account{}, post).For(platformtest.Agent); !strings.Contains(got, problem) {
			t.Errorf("problems %q, want %q", got, problem)
		}
	}
}

func TestWhatIsSent(t *testing.T) {
	for i, want := range []string{
		`{"languageCode":"en-GB","summary":"Oat bread today","topicType":"STANDARD"}`,
		`{"languageCode":"en-GB","summary":"Rye is back","topicType":"STANDARD","media":[{"mediaFormat":"PHOTO","sourceUrl":"` + platformtest.MediaHost + `/api/media?file=0.jpg"}],` +
			`"callToAction":{"actionType":"ORDER","url":"https://bakery.example/order"}}`,
		`{"languageCode":"en-GB","summary":"Learn to shape a loaf","topicType":"EVENT","callToAction":{"actionType":"CALL"},"event":{"title":"Bread class","schedule":{` +
			`"startDate":{"year":2027,"month":3,"day":4},"startTime":{"hours":9,"minutes":0},"endDate":{"year":2027,"month":3,"day":4},"endTime":{"hours":12,"minutes":30}}}}`,
		`{"languageCode":"en-IE","summary":"Two loaves for one","topicType":"OFFER","event":{"title":"Spring offer","schedule":{` +
			`"startDate":{"year":2027,"month":3,"day":4},"startTime":{"hours":0,"minutes":0},"endDate":{"year":2027,"month":3,"day":11},"endTime":{"hours":23,"minutes":59}}},` +
			`"offer":{"couponCode":"SPRING","redeemOnlineUrl":"https://bakery.example/spring","termsConditions":"One to a customer."}}`,
	} {
		platformtest.WithFake(t, googlebusinesstest.Fixture(), func(t *testing.T, rig *platformtest.Rig, _ *googlebusinesstest.Fake) {
			rig.Publish(googlebusinesstest.Cases(t)[i].Post)
			if got := string(rig.Requests[0].Content); got != want {
				t.Errorf("sent %s\nwant %s", got, want)
			}
		})
	}
}

func TestVerdicts(t *testing.T) {
	for _, tt := range []struct {
		created, verdict string
		want             platforms.Status
	}{
		{"LIVE", "", platforms.Posted},
		{"REJECTED", "", platforms.Failed},
		{"PROCESSING", "REJECTED", platforms.Failed},
		{"PROCESSING", "PROCESSING", platforms.Unconfirmed},
	} {
		platformtest.WithFake(t, googlebusinesstest.Fixture(), func(t *testing.T, rig *platformtest.Rig, fake *googlebusinesstest.Fake) {
			fake.Created, fake.Verdict = tt.created, tt.verdict
			if outcome := rig.Publish(platformtest.Text("Rye")); outcome.Status != tt.want || len(fake.Posts) != 1 {
				t.Errorf("%+v: outcome %+v after %d posts", tt, outcome, len(fake.Posts))
			}
		})
	}
}

func TestALookUpPassesOverARejectedCopy(t *testing.T) {
	platformtest.WithFake(t, googlebusinesstest.Fixture(), func(t *testing.T, rig *platformtest.Rig, fake *googlebusinesstest.Fake) {
		rig.Intercept = func(w http.ResponseWriter, r *http.Request) error {
			fake.ServeHTTP(w, r)
			rig.Intercept = nil
			other := *fake.Posts[0]
			other.Name, other.State = other.Name+"0", "REJECTED"
			fake.Posts = append(fake.Posts, &other)
			return platformtest.ErrLostReply
		}
		if outcome := rig.Publish(platformtest.Text("Rye")); outcome.Status != platforms.Posted || rig.Progress.Receipts()[0].URL != fake.Posts[0].URL {
			t.Errorf("outcome %+v with receipts %+v", outcome, rig.Progress.Receipts())
		}
	})
}

func TestConnectingListsEachLocationOnce(t *testing.T) {
	platformtest.WithFake(t, googlebusinesstest.Fixture(), func(t *testing.T, rig *platformtest.Rig, fake *googlebusinesstest.Fake) {
		fake.Locations["102"] = nil
		for i := range 130 {
			fake.Locations["103"] = append(fake.Locations["103"], strconv.Itoa(9001+i))
		}
		fake.ExpireToken()
		found, err := googlebusiness.Network.Identify(t.Context(), rig.Actor)
		if err != nil || len(found) != 130 {
			t.Fatalf("found %d locations: %v", len(found), err)
		}
		last := found[129]
		want := googlebusiness.Location{AccountID: "103", LocationID: "9130", Language: "en-GB"}
		if platforms.FactsOf[googlebusiness.Location](last.Account) != want || last.Account.Name != "Corner Bakery, 130 Mill Lane, Leeds" || last.Credential.Token != rig.Actor.Credential.Token {
			t.Errorf("the last is %+v", last)
		}

		clear(fake.Locations)
		if _, err := googlebusiness.Network.Identify(t.Context(), rig.Actor); err == nil || !strings.Contains(err.Error(), "no business location") {
			t.Errorf("a user with no location gave %v", err)
		}
	})
}

package portal_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"postern/db"
	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/server/portal"
)

func TestEachToolSendsItsExactRequest(t *testing.T) {
	r := newRig(t, environment())
	for _, c := range cases {
		r.agent.Call(c.tool, c.args)
		equal(t, c.tool, r.sent(), c.sends)
		equal(t, c.tool+" is audited", r.AuditRows()[0].Tool, c.tool)
	}
	for _, declared := range portal.Endpoints(r.Core)[0].Tools[1:] {
		if !slices.ContainsFunc(cases, func(c toolCase) bool { return c.tool == declared.Name }) {
			t.Errorf("%s has no case", declared.Name)
		}
	}
}

func TestAnnotationsAndCursorsAreTrue(t *testing.T) {
	r := newRig(t, nil)
	for _, c := range cases {
		last := c.lastPost()
		reads := last == "" || strings.Contains(last, ":search") || strings.Contains(last, ":run")
		declared := r.tool(c.tool)
		equal(t, c.tool+" is read-only", declared.Hints.ReadOnly, reads)
		if strings.Contains(c.tool, "_list_") || strings.Contains(c.tool, "search") {
			r.Contains(string(declared.InputSchema()), `"cursor"`)
		}
	}
}

func TestEachToolReportsARefusal(t *testing.T) {
	r := newRig(t, environment())
	r.reply(http.StatusBadRequest, `{"error":{"message":"No flour","code":100},"detail":"No flour"}`)
	for _, c := range cases {
		answer := r.agent.Refused(c.tool, c.args, "HTTP 400", "No flour")
		equal(t, c.tool+" says that nothing changed", strings.Contains(answer.Text, "Nothing was changed."), !r.tool(c.tool).Hints.ReadOnly)
		equal(t, c.tool+" requests", len(r.requests), 1+strings.Count(c.sends, xWhose))
		equal(t, c.tool+" audit", r.AuditRows()[0].Status, "error")
		r.sent()
	}
}

func TestALostWriteMayHaveHappenedAndIsNotRepeated(t *testing.T) {
	timeless(t, environment(), loseEachWrite)
}

func loseEachWrite(t *testing.T, r *rig) {
	for _, c := range cases {
		if r.tool(c.tool).Hints.ReadOnly {
			continue
		}
		r.answer = func(w http.ResponseWriter, request *http.Request) error {
			if request.Method == http.MethodGet || strings.HasSuffix(request.URL.Path, "/media") {
				return say(w, http.StatusOK, usual)
			}
			equal(t, c.tool+" is audited before it is sent", r.AuditRows()[0].Tool+r.AuditRows()[0].Status, c.tool+"ok")
			return platformtest.ErrLostReply
		}
		r.agent.Refused(c.tool, c.args, "may have happened")
		equal(t, c.tool+" sends", strings.Count(r.sent(), c.lastPost()), 1)
		rows := r.AuditRows()
		equal(t, c.tool+" outcome", rows[0].Status+string(rows[0].Arguments)+rows[0].RequestID, `error{"_outcome":"unknown"}`+rows[1].RequestID)
	}
}

func TestNoTokenComesBack(t *testing.T) { synctest.Test(t, echoTokens) }

func echoTokens(t *testing.T) {
	for _, status := range []int{http.StatusOK, http.StatusBadRequest, http.StatusInternalServerError, http.StatusUnauthorized} {
		for _, env := range []map[string]string{environment(), nil} {
			r := newRig(t, env)
			r.Env["GOOGLE_ADS_DEVELOPER_TOKEN"] = "developer-" + mark
			r.connect(r.Workspace(), "")
			r.answer = func(w http.ResponseWriter, request *http.Request) error {
				if strings.Contains(request.URL.String(), mark) {
					t.Errorf("a token is in the address %s", request.URL)
				}
				token := request.Header.Get("Authorization") + " " + request.Header.Get("Developer-Token")
				echo := strings.ReplaceAll(token+" "+url.QueryEscape(token), "/", `\u002f`)
				if status != http.StatusOK {
					return say(w, status, fmt.Sprintf(`{"error":{"message":"%s"},"detail":"%[1]s"}`, echo))
				}
				return say(w, status, fmt.Sprintf(`{"%s":["%[1]s"],"searchUrl":"%[1]s","config_issue":"%[1]s","nextPageToken":"%[1]s","access_token":"other-%s",`+
					`"paging":{"next":"https://graph.facebook.com/1?access_token=other-%[2]s&after=1"},`, echo, mark)+usual[1:])
			}
			var seen strings.Builder
			for _, c := range cases {
				seen.WriteString(r.agent.Try(c.tool, c.args).Text + "\n")
			}
			r.Contains(seen.String(), "[REDACTED]")
			for _, post := range r.CLI("posts", "list", "--status", "posted,failed,unconfirmed").Array() {
				seen.WriteString(r.scheduler().Get(post.Get("id").Str).Text)
			}
			accounts, _ := r.Store.Accounts(db.Scope{WorkspaceID: r.Workspace().ID})
			seen.Write(platforms.MustJSON([]any{r.AuditRows(), accounts, r.Log()}))
			if at := strings.Index(seen.String(), mark); at >= 0 {
				t.Errorf("after HTTP %d a token shows in: %s", status, seen.String()[max(0, at-200):at+len(mark)])
			}
		}
	}
}

func TestAnIDPicksNoOtherRoute(t *testing.T) {
	r := newRig(t, environment())
	tried := 0
	for _, c := range cases {
		for _, property := range r.tool(c.tool).Schema.Properties {
			// These two go only in a body.
			if name := property.Name; name == "messageId" || name == "categoryId" || !strings.HasSuffix(name, "Id") && name != "username" {
				continue
			}
			for _, bad := range []string{"..", "1/feed", "1?a=b", "1#", "%2e%2e", "accounts/..", "1:mutate", "1 OR 1=1"} {
				r.agent.Refused(c.tool, c.args.With(args{property.Name: bad}), property.Name+" is ", "it must be")
				r.nothingSent(c.tool + " with " + bad)
			}
			tried++
		}
	}
	if tried < 58 {
		t.Errorf("only %d ids were tried", tried)
	}
}

func TestBadArgumentsAreRefusedBeforeAnyRequest(t *testing.T) {
	r := newRig(t, environment())
	post := args{"accountId": "5", "locationId": "55", "summary": "Open"}
	for _, c := range []struct {
		tool string
		args args
		says string
	}{
		{"instagram_publish_post", args{"igUserId": "11", "caption": "Hi"}, "either imageUrl or videoUrl"},
		{"instagram_publish_post", args{"igUserId": "11", "imageUrl": picture, "mediaType": "REELS"}, "REELS with videoUrl"},
		{"instagram_publish_post", args{"igUserId": "11", "imageUrl": picture, "caption": strings.Repeat("#rye ", 31)}, "caption has 31 hashtags"},
		{"facebook_upload_photo", args{"pageId": "22", "imageUrl": "loaf.jpg"}, "whole web address"},
		{"facebook_create_post", args{"pageId": "22", "message": " "}, "message is empty"},
		{"whatsapp_send_template", args{"to": "16505550123", "templateName": "ready", "bodyParameters": "a,,b"}, "blank value"},
		{"whatsapp_send_message", args{"to": "16505550123 ext 4", "text": "Hi"}, "country code"},
		{"whatsapp_send_message", args{"to": "0171 5550123", "text": "Hi"}, "country code"},
		{"whatsapp_send_reaction", args{"to": "16505550123", "messageId": "wamid.A"}, "emoji is missing"},
		{"google_business_create_post", post.With(args{"ctaType": "CALL", "ctaUrl": picture}), "ctaUrl goes with"},
		{"google_business_create_post", post.With(args{"ctaType": "BOOK"}), "ctaUrl goes with"},
		{"google_business_create_post", post.With(args{"summary": strings.Repeat("a", 1501)}), "summary is too long"},
		{"google_business_create_post", post.With(args{"languageCode": "Portuguese"}), "languageCode must be a language tag"},
		{"youtube_get_channel", args{}, "exactly one"},
		{"youtube_get_channel", args{"mine": true, "handle": "bakery"}, "exactly one"},
		{"google_ads_campaign_performance", args{"campaignId": "1or"}, "digits"},
		{"ga4_report", args{"metrics": " , "}, "at least one"},
		{"ga4_top_pages", args{"cursor": "next"}, "cursor is not"},
	} {
		r.agent.Refused(c.tool, c.args, c.says)
		r.nothingSent(c.tool)
	}
}

func TestListsLeadToTheirNextPage(t *testing.T) {
	r := newRig(t, environment())
	for _, c := range []struct {
		tool        string
		args        args
		reply, next string
	}{
		{"facebook_list_pages", nil, `{"data":[1],"paging":{"cursors":{"after":"A"},"next":"https://graph.facebook.com/"}}`, "A"},
		{"facebook_list_pages", nil, `{"data":[1],"paging":{"cursors":{"after":"A"}}}`, ""},
		{"x_search_recent", args{"query": "rye"}, `{"data":[1],"meta":{"next_token":"B"}}`, "B"},
		{"ga4_list_accounts", nil, `{"accounts":[1],"nextPageToken":"C"}`, "C"},
		{"ga4_list_accounts", nil, `{}`, ""},
		{"ga4_top_pages", args{"cursor": "4"}, `{"rows":[1,2],"rowCount":7}`, "6"},
		{"ga4_top_pages", args{"cursor": "6"}, `{"rows":[1],"rowCount":7}`, ""},
	} {
		r.reply(http.StatusOK, c.reply)
		equal(t, c.reply, r.agent.Call(c.tool, c.args).Get("next_cursor").Str, c.next)
	}
}

func TestResultsKeepTheirDigits(t *testing.T) {
	r := newRig(t, environment())
	r.reply(http.StatusOK, "{ \"id\": 17841400000000000123,\n \"a\": [1.10, \"<é>\", null] }")
	equal(t, "result", r.agent.Call("x_get_me", nil).Text, `{"id":17841400000000000123,"a":[1.10,"<é>",null]}`)
	r.reply(http.StatusOK, "<html>")
	equal(t, "no JSON", r.agent.Call("x_get_me", nil).Text, `{"body":"<html>"}`)
	r.agent.Refused("x_delete_tweet", args{"tweetId": "1"}, "may have happened")
	r.reply(http.StatusOK, `{"errors":[{"detail":"Could not find it"}]}`)
	r.agent.Refused("x_get_tweet", args{"tweetId": "1"}, "Could not find it")
}

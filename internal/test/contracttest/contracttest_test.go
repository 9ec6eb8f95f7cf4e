//go:build outside

package contracttest

import (
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"

	"postern/internal/test/platformtest"
)

// listener keeps what Check reports.
type listener struct {
	testing.TB
	heard string
}

func (l *listener) Errorf(format string, args ...any) { l.heard += fmt.Sprintf(format, args...) }

// report checks a request written as "METHOD address body".
func report(t *testing.T, written string) string {
	t.Helper()
	method, rest, _ := strings.Cut(written, " ")
	address, body, _ := strings.Cut(rest, " ")
	r := httptest.NewRequest(method, "https://"+address, nil)
	if strings.HasPrefix(body, "{") {
		r.Header.Set("Content-Type", jsonType)
	} else if body != "" {
		r.Header.Set("Content-Type", formType)
	}
	l := &listener{TB: t}
	Check(l, []platformtest.Request{{Request: r, Content: []byte(body)}})
	return l.heard
}

func TestEachMistakeInARightRequestIsReported(t *testing.T) {
	type mistake struct{ right, wrong, says string }
	for request, mistakes := range map[string][]mistake{
		`POST api.x.com/2/tweets {"text":"Rye","reply_settings":"following"}`: {
			{"tweets", "statuses", noOperation}, {"POST", "PUT", noOperation}, {"following", "friends", "reply_settings"}, {`"text"`, `"txt"`, "txt"},
		},
		`GET api.x.com/2/users/1/tweets?max_results=100&tweet.fields=created_at`: {
			{"100", "101", "max_results"}, {"created_at", "created", "tweet.fields"}, {"max_results", "limit", "limit is not in"}, {"/1/", "/me/", "id"},
		},
		`POST api.pinterest.com/v5/pins {"board_id":"1","media_source":{"source_type":"image_url","url":"https://bakery.example/a.jpg"}}`: {
			{`"1"`, `1`, "board_id"}, {"image_url", "image_link", "source_type"}, {"board_id", "board", "board is not in"},
		},
		`POST api.pinterest.com/v5/oauth/token grant_type=refresh_token&refresh_token=a`: {{"&refresh_token", "&code", "refresh_token"}},
		`POST discord.com/api/v10/webhooks/1/secret?wait=true {"content":"Rye"}`: {
			{"Rye", strings.Repeat("a", 2001), "body"}, {"content", "text", "text is not in"}, {"true", "yes", "wait"}, {` {"content":"Rye"}`, "", "body is missing"},
		},
		`POST graph.facebook.com/v25.0/1/messages {"messaging_product":"whatsapp","recipient_type":"individual","to":"1","type":"text","text":{"body":"Rye"}}`: {
			{`"body"`, `"bodi"`, "bodi is not in"}, {`"to":"1",`, "", "to"},
		},
		`GET graph.facebook.com/v25.0/1?fields=id,display_phone_number`: {{"display_phone_number", "phone_no", "has no field phone_no"}},
		`POST graph.facebook.com/v25.0/1/video_reels upload_phase=finish&video_state=PUBLISHED`: {
			{"PUBLISHED", "LIVE", "video_state"}, {"upload_phase=finish", "", "upload_phase is missing"}, {"video_state", "state", "state is not in"}, {"video_reels", "reels", noOperation},
		},
		`GET graph.facebook.com/v25.0/1?fields=status{video_status},permalink_url`: {{"video_status", "state", "has no field"}},
		`GET graph.instagram.com/v25.0/1/insights?metric=views,likes`:              {{"likes", "hearts", "metric"}},
		`POST graph.instagram.com/v25.0/1/media is_carousel_item=true`:             {{"true", "yes", "no bool"}, {"/media", "/feed", noOperation}},
		`PUT www.googleapis.com/youtube/v3/videos?part=status {"id":"a","status":{"privacyStatus":"public"}}`: {
			{"public", "open", "privacyStatus"}, {"privacyStatus", "privacy", "privacy is not in"}, {"?part=status", "", "part"}, {"PUT", "PATCH", noOperation},
		},
		`GET www.googleapis.com/youtube/v3/playlistItems?part=id&maxResults=50`:                      {{"50", "51", "maxResults"}},
		`GET youtubeanalytics.googleapis.com/v2/reports?ids=channel==MINE`:                           {{"ids", "id", "id is not in"}},
		`GET mybusinessaccountmanagement.googleapis.com/v1/accounts?pageSize=20`:                     {{"20", "all", "pageSize"}},
		`GET mybusinessbusinessinformation.googleapis.com/v1/accounts/1/locations?readMask=name`:     {{"accounts/1", "1", "parent"}},
		`GET analyticsadmin.googleapis.com/v1beta/accountSummaries`:                                  {{"Summaries", "Summary", noOperation}},
		`POST analyticsdata.googleapis.com/v1beta/properties/1:runReport {"metrics":[{"name":"a"}]}`: {{"name", "id", "metrics[].id is not in"}},
		`POST pds.example/xrpc/com.atproto.repo.putRecord {"repo":"did:plc:a","collection":"app.bsky.feed.post","rkey":"a","swapRecord":null,"record":` +
			`{"$type":"app.bsky.feed.post","text":"Rye","createdAt":"2027-03-04T09:00:00Z","embed":{"$type":"app.bsky.embed.images","images":[{"alt":"","image":{"$type":"blob","mimeType":"image/png","size":5}}]}}}`: {
			{"Rye", strings.Repeat("a", 301), "record.text"}, {`"Rye"`, "null", "record.text"}, {"00Z", "00", "datetime"}, {`"alt":"",`, "", "alt is missing"},
			{"embed.images", "embed.photos", "takes no object"}, {`"size":5`, `"size":2000001`, "2000001 bytes"}, {"image/png", "video/mp4", "video/mp4"}, {"rkey", "key", "key is not in"},
		},
		`POST pds.example/xrpc/com.atproto.server.refreshSession`:    {{"Session", "Session {}", "not taken"}, {"POST", "GET", noOperation}},
		`GET pds.example/xrpc/app.bsky.feed.getPosts?uris=at://a.bc`: {{"?", "?" + strings.Repeat("uris=at://a.bc&", 25), "uris"}, {"at://", "https://", "at-uri"}},
	} {
		if heard := report(t, request); heard != "" {
			t.Errorf("a right request was reported: %s", heard)
		}
		for _, m := range mistakes {
			wrong := strings.Replace(request, m.right, m.wrong, 1)
			if _, heard, _ := strings.Cut(report(t, wrong), ": "); !strings.Contains(heard, m.says) {
				t.Errorf("%.150s\nwas reported as %q, want %q", wrong, heard, m.says)
			}
		}
	}
}

func TestCheckingNothingFails(t *testing.T) {
	if heard := report(t, "GET bakery.example/menu"); !strings.Contains(heard, "none of the 1 requests") {
		t.Errorf("reported %q", heard)
	}
}

func TestAnExceptionExcusesOnlyItsOwnProblem(t *testing.T) {
	if heard := report(t, "GET graph.facebook.com/v25.0/me/accounts?fields=tasks,chores"); !strings.HasSuffix(heard, ": Page has no field chores") {
		t.Errorf("reported %q", heard)
	}
}

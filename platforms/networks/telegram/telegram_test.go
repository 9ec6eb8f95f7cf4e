package telegram_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"image"
	"image/color/palette"
	"image/gif"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/telegram"
	"postern/platforms/networks/telegram/telegramtest"
)

var fixture = telegramtest.Fixture()

func messages(rig *platformtest.Rig) []telegramtest.Message {
	return rig.Fake.(*telegramtest.Fake).Messages()
}

func TestSuite(t *testing.T) { platformtest.Suite(t, fixture, telegramtest.Cases(t)...) }

func TestAcceptance(t *testing.T) {
	photo := platformtest.Image(t, 64, 48)
	described, strip, moving := photo, photo, photo
	described.Alt, strip.Width, moving.Type, moving.Animated = "A loaf", 961, platforms.GIF, true
	letters := func(n int) string { return strings.Repeat("a", n) }
	for name, tt := range map[string]struct {
		post platforms.Post
		want string
	}{
		"a caption over its limit":    {platformtest.WithMedia(letters(1025), photo), "1,025 of 1,024"},
		"the same text with no photo": {platformtest.Text(letters(1025)), ""},
		"an emoji counts twice":       {platformtest.Text(letters(4095) + "🍞"), "4,097 of 4,096"},
		"alt text":                    {platformtest.WithMedia("", described), "takes no alt text"},
		"a thin strip":                {platformtest.WithMedia("", strip), "0.05 to 20"},
		"a GIF alone":                 {platformtest.WithMedia("", moving), ""},
		"a GIF in an album":           {platformtest.WithMedia("", photo, moving), "media[1] is animated"},
		"a large video":               {platformtest.WithMedia("", platforms.Media{Type: platforms.MP4, Size: 50_000_001}), "at most 50,000,000"},
		"a first comment":             {platforms.Post{Parts: []platforms.Part{{Text: "A"}}, FirstComment: "B"}, "no first comment"},
	} {
		platformtest.Run(t, name, fixture, func(t *testing.T, rig *platformtest.Rig) {
			if got := rig.Problems(tt.post); !strings.Contains(got, tt.want) || tt.want == "" && got != "" {
				t.Errorf("problems %q, want %q", got, tt.want)
			}
		})
	}
}

func TestConnect(t *testing.T) {
	for name, tt := range map[string]struct{ token, handle, want string }{
		"a channel":            {telegramtest.Token, "@Bakery", "-1002000000001 @bakery The Bakery"},
		"a link":               {telegramtest.Token, "https://t.me/bakery", "-1002000000001 @bakery The Bakery"},
		"a group":              {telegramtest.Token, telegramtest.Group, "-4000000001 -4000000001 Bakers"},
		"no right to post":     {telegramtest.Token, telegramtest.ReadOnly, "Make it an administrator"},
		"no such chat":         {telegramtest.Token, "@nowhere", "chat not found"},
		"no handle":            {telegramtest.Token, "", "Give its @channel"},
		"the token as handle":  {telegramtest.Token, telegramtest.Token, "Give its @channel"},
		"a wrong token":        {"7000000001:wrong-token", "@bakery", "did not accept"},
		"a token with a slash": {"7000000001:a/../getMe", "@bakery", "not a Telegram bot token"},
	} {
		platformtest.Run(t, name, fixture, func(t *testing.T, rig *platformtest.Rig) {
			rig.Actor.Account, rig.Actor.Credential.Token = platforms.Account{Handle: tt.handle}, tt.token
			var got string
			if found, err := telegram.Network.Identify(t.Context(), rig.Actor); err != nil {
				got = err.Error()
			} else {
				got = found[0].Account.RemoteID + " " + found[0].Account.Handle + " " + found[0].Account.Name
			}
			if !strings.Contains(got, tt.want) || strings.Contains(got, tt.token) {
				t.Errorf("got %q, want %q and no token", got, tt.want)
			}
		})
	}
}

func TestErrors(t *testing.T) {
	platformtest.CheckErrors(t, fixture, telegramtest.Token, telegram.Say, map[string]platformtest.Sorted{
		"flood":           {Status: 429, Body: `{"error_code":429,"parameters":{"retry_after":17}}`, Kind: platforms.Throttled, Wait: 17 * time.Second},
		"bot removed":     {Status: 403, Body: `{"error_code":403}`, Kind: platforms.Reauth},
		"a proxy's 403":   {Status: 403, Body: `<html>`, Kind: platforms.Refused},
		"malformed token": {Status: 404, Body: `{"error_code":404,"description":"no /bot` + telegramtest.Token + `"}`, Kind: platforms.Reauth},
		"too large":       {Status: 413, Body: `<html>`, Kind: platforms.Refused},
		"no message id":   {Status: 200, Body: `{"ok":true,"result":{}}`, Kind: platforms.Unknown},
	})
}

func TestPublish(t *testing.T) {
	platformtest.Run(t, "each part replies to the one before, and an album stands for its first item", fixture, func(t *testing.T, rig *platformtest.Rig) {
		photo, video := platformtest.Image(t, 64, 48), platformtest.Video(t, 300_000)
		rig.Publish(platforms.Post{Parts: []platforms.Part{{Text: "A", Media: []platforms.Media{photo, video}}, {Text: "B"}, {Media: []platforms.Media{photo}}}})
		got := messages(rig)
		if len(got) != 3 || got[0].ReplyTo != 0 || got[1].ReplyTo != 1 || got[2].ReplyTo != 3 {
			t.Fatalf("%d messages, or the wrong parents: %+v", len(got), rig.Progress.Receipts())
		}
		if !platformtest.IsVideo(got[0].Files[1].Content, 300_000) {
			t.Error("the video did not arrive whole")
		}
		if link := rig.Progress.Receipts()[0].URL; link != "https://t.me/bakery/1" {
			t.Errorf("link %q", link)
		}
	})
	platformtest.Run(t, "an animated GIF is sent as an animation", fixture, func(t *testing.T, rig *platformtest.Rig) {
		frame := image.NewPaletted(image.Rect(0, 0, 8, 8), palette.Plan9)
		var content bytes.Buffer
		file := filepath.Join(t.TempDir(), "loaf.gif")
		if err := errors.Join(gif.EncodeAll(&content, &gif.GIF{Image: []*image.Paletted{frame, frame}, Delay: []int{10, 10}}), os.WriteFile(file, content.Bytes(), 0o600)); err != nil {
			t.Fatal(err)
		}
		outcome := rig.Publish(platformtest.WithMedia("A", platforms.Media{File: file, Type: platforms.GIF, Size: int64(content.Len()), Width: 8, Height: 8, Animated: true}))
		if outcome.Status != platforms.Posted || messages(rig)[0].Method != "sendAnimation" {
			t.Errorf("got %+v", outcome)
		}
	})

	group := fixture
	group.Login.Account.Handle = telegramtest.Group
	platformtest.Run(t, "a post follows a group that became a supergroup", group, func(t *testing.T, rig *platformtest.Rig) {
		rig.Fake.(*telegramtest.Fake).Upgrade()
		var saved string
		rig.Actor.SaveFacts = func(facts json.RawMessage) error { saved = string(facts); return nil }
		outcome := rig.Publish(platformtest.Text("A"))
		if outcome.Status != platforms.Posted || rig.Progress.Receipts()[0].URL != "https://t.me/c/2000000003/1" || !strings.Contains(saved, telegramtest.Supergroup) {
			t.Errorf("outcome %+v, receipts %+v, saved %s", outcome, rig.Progress.Receipts(), saved)
		}
	})
	platformtest.Run(t, "so does an alert", group, func(t *testing.T, rig *platformtest.Rig) {
		rig.Fake.(*telegramtest.Fake).Upgrade()
		rig.Actor.SaveFacts = nil
		if err := telegram.Say(t.Context(), rig.Actor, "A"); err != nil || len(messages(rig)) != 1 {
			t.Errorf("%v, with %+v sent", err, messages(rig))
		}
	})
}

func TestAnAlbumThatFailsMidwayMayBePublic(t *testing.T) {
	platformtest.Run(t, "too many requests", fixture, func(t *testing.T, rig *platformtest.Rig) {
		photo := platformtest.Image(t, 64, 48)
		rig.Reply("/sendMediaGroup", 400, `{"ok":false,"error_code":400,
			"description":"Bad Request: failed to send message #1 with the error message \"Too Many Requests: retry after 9\""}`)
		if got := rig.Publish(platformtest.WithMedia("A", photo, photo)); got.Status != platforms.Unconfirmed || len(rig.Requests) != 1 {
			t.Errorf("got %+v after %d requests", got, len(rig.Requests))
		}
	})
}

func TestAVideoThatTelegramSchedulesIsPosted(t *testing.T) {
	const scheduled = `{"ok":true,"result":{"message_id":0,"chat":{"id":-1002000000001,"type":"channel","username":"bakery"}}}`
	platformtest.Run(t, "with a warning and no link", fixture, func(t *testing.T, rig *platformtest.Rig) {
		rig.Reply("/sendVideo", 200, scheduled)
		got := rig.Publish(platformtest.WithMedia("A", platformtest.Video(t, 500)))
		if got.Status != platforms.Posted || rig.Progress.Receipts()[0].URL != "" || len(rig.Progress.Warnings) != 1 {
			t.Errorf("got %+v with %+v", got, rig.Progress)
		}
	})
	platformtest.Run(t, "and nothing can reply to it", fixture, func(t *testing.T, rig *platformtest.Rig) {
		rig.Reply("/sendVideo", 200, scheduled)
		thread := platformtest.WithMedia("A", platformtest.Video(t, 500))
		thread.Parts = append(thread.Parts, platforms.Part{Text: "B"})
		got := rig.Publish(thread)
		if got.Status != platforms.Failed || !strings.Contains(got.Message, "Part 1 is live") || len(rig.Requests) != 1 {
			t.Errorf("got %+v after %d requests", got, len(rig.Requests))
		}
	})
}

func TestSay(t *testing.T) {
	platformtest.Run(t, "pings nobody and previews nothing", fixture, func(t *testing.T, rig *platformtest.Rig) {
		const text = "🍞 @bakery, shop@bakery.example https://social.example/@bakery"
		err := telegram.Say(t.Context(), rig.Actor, text)
		want := `{"chat_id":"-1002000000001","text":"` + text + `","entities":[{"type":"code","offset":3,"length":7}],"link_preview_options":{"is_disabled":true}}`
		if got := string(rig.Requests[0].Content); err != nil || got != want {
			t.Errorf("%v: sent %s, want %s", err, got, want)
		}
	})
	platformtest.Run(t, "cuts between characters", fixture, func(t *testing.T, rig *platformtest.Rig) {
		if err := telegram.Say(t.Context(), rig.Actor, strings.Repeat("🇧🇷", 1025)); err != nil {
			t.Fatal(err)
		}
		if got := messages(rig)[0].Text; got != strings.Repeat("🇧🇷", 1023)+"…" {
			t.Errorf("sent %d bytes ending in %q", len(got), got[len(got)-11:])
		}
	})
}

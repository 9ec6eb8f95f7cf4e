package discord_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/discord"
	"postern/platforms/networks/discord/discordtest"
)

var fixture = discordtest.Fixture()

func messages(rig *platformtest.Rig) []discordtest.Message {
	return rig.Fake.(*discordtest.Fake).Messages()
}

var with = platformtest.With

func TestSuite(t *testing.T) { platformtest.Suite(t, fixture, discordtest.Cases(t)...) }

func TestAcceptance(t *testing.T) {
	hello := platformtest.Text("Hello")
	for want, post := range map[string]platforms.Post{
		"2,001 of 2,000":       platformtest.Text(strings.Repeat("🍞", 2001)),
		"at most 10,485,760":   platformtest.WithMedia("", platforms.Media{Type: platforms.MP4, Size: 10<<20 + 1}),
		"101 of 100":           with(hello, "thread_name", strings.Repeat("a", 101)),
		"thread_name is blank": with(hello, "thread_name", " "),
		"must be the digits":   with(hello, "thread_id", "1&wait=false"),
		"only one of them":     with(with(hello, "thread_id", "1"), "thread_name", "News"),
	} {
		if got := discord.Network.Problems(platforms.Account{}, post); len(got) != 1 || !strings.Contains(got.For(platformtest.Agent), want) {
			t.Errorf("problems %q, want %q", got, want)
		}
	}
}

func TestConnect(t *testing.T) {
	for name, tt := range map[string]struct{ pasted, want string }{
		"as copied":      {discordtest.Webhook, ""},
		"an older host":  {strings.Replace(discordtest.Webhook, "discord.com/api", "canary.discordapp.com/api/v9", 1) + "?wait=false\n", ""},
		"another host":   {strings.Replace(discordtest.Webhook, "discord.com", "discord.com.example", 1), "not a Discord webhook URL"},
		"a token alone":  {discordtest.Token, "not a Discord webhook URL"},
		"a longer path":  {discordtest.Webhook + "/slack", "not a Discord webhook URL"},
		"naming a forum": {discordtest.Webhook + "?thread_id=1", "option thread_id"},
		"a wrong token":  {discordtest.Webhook + "x", "Invalid Webhook Token"},
	} {
		platformtest.Run(t, name, fixture, func(t *testing.T, rig *platformtest.Rig) {
			rig.Actor.Credential.Token = tt.pasted
			found, err := discord.Network.Identify(t.Context(), rig.Actor)
			if tt.want == "" && (err != nil || found[0].Account.RemoteID != discordtest.Channel) {
				t.Errorf("got %+v, %v", found, err)
			}
			if tt.want != "" && (err == nil || !strings.Contains(err.Error(), tt.want) || strings.Contains(err.Error(), discordtest.Token)) {
				t.Errorf("got %v, want %q and no token", err, tt.want)
			}
		})
	}
}

func TestErrors(t *testing.T) {
	platformtest.CheckErrors(t, fixture, discordtest.Token, discord.Say, map[string]platformtest.Sorted{
		"a fractional wait": {Status: 429, Body: `{"retry_after":0.25}`, Kind: platforms.Throttled, Wait: 250 * time.Millisecond},
		"a deleted webhook": {Status: 404, Body: `{"code":10015,"message":"no ` + discordtest.Token + `"}`, Kind: platforms.Reauth},
		"a deleted thread":  {Status: 404, Body: `{"code":10003}`, Kind: platforms.Refused},
		"too large":         {Status: 413, Body: `{"code":40005}`, Kind: platforms.Refused},
		"no message id":     {Status: 200, Body: `{}`, Kind: platforms.Unknown},
	})
}

func TestPublish(t *testing.T) {
	platformtest.Run(t, "files keep their order and alt text, and nobody is pinged", fixture, func(t *testing.T, rig *platformtest.Rig) {
		video := platformtest.Video(t, 300_000)
		video.Alt = "Kneading"
		rig.Publish(platformtest.WithMedia("@everyone", platformtest.Image(t, 64, 48), video))
		got := messages(rig)[0]
		if got.Pings || got.Files[0].Name != "media.jpg" || got.Files[1].Description != "Kneading" || !platformtest.IsVideo(got.Files[1].Content, 300_000) {
			t.Errorf("pings %t, first file %q, second described as %q", got.Pings, got.Files[0].Name, got.Files[1].Description)
		}
		if link := rig.Progress.Receipts()[0].URL; link != "https://discord.com/channels/"+discordtest.Guild+"/"+discordtest.Channel+"/"+got.ID {
			t.Errorf("link %q", link)
		}
	})

	forum := fixture
	forum.Login.Credential.Token = discordtest.ForumWebhook
	platformtest.Run(t, "a forum asks for a thread", forum, func(t *testing.T, rig *platformtest.Rig) {
		if got := rig.Publish(platformtest.Text("A")); got.Status != platforms.Failed || !strings.Contains(got.Message, "option thread_name") {
			t.Errorf("got %+v", got)
		}
	})
	platformtest.Run(t, "later parts and posts join a forum post", forum, func(t *testing.T, rig *platformtest.Rig) {
		rig.Publish(with(platformtest.Text("A", "B"), "thread_name", "News"))
		thread := messages(rig)[0].ChannelID
		rig.Publish(with(platformtest.Text("C"), "thread_id", thread))
		if got := messages(rig); len(got) != 3 || got[1].ChannelID != thread || got[2].ChannelID != thread {
			t.Errorf("got %+v", got)
		}
	})
}

func TestSay(t *testing.T) {
	platformtest.Run(t, "shows markup as written and leaves links whole", fixture, func(t *testing.T, rig *platformtest.Rig) {
		err := discord.Say(t.Context(), rig.Actor, "# late_limit [menu](https://bakery.example/a_b) <@1>\n- x-y")
		want := `\# late\_limit \[menu](https://bakery.example/a_b) \<@1\>` + "\n" + `\- x-y`
		if got := messages(rig); err != nil || got[0].Content != want || got[0].Pings || !strings.Contains(string(rig.Requests[0].Content), `"flags":4`) {
			t.Errorf("%v: sent %s, want %s", err, rig.Requests[0].Content, want)
		}
	})
	platformtest.Run(t, "any text fits once escaped", fixture, func(t *testing.T, rig *platformtest.Rig) {
		pieces := []string{"*", "a", "-", "\n", "🇧🇷", `\`, "https://b.example/_", " ", "*\u0301"}
		random := rand.New(rand.NewPCG(1, 2))
		for range 60 {
			var phrase strings.Builder
			for range 1 + random.IntN(6) {
				phrase.WriteString(pieces[random.IntN(len(pieces))])
			}
			if err := discord.Say(t.Context(), rig.Actor, "A"+strings.Repeat(phrase.String(), 200+random.IntN(900))); err != nil {
				t.Fatalf("repeating %q: %v", phrase.String(), err)
			}
		}
	})
}

// Package bluesky publishes to Bluesky, through the account's own AT Protocol server (PDS).
package bluesky

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"postern/internal/lib/fault"
	"postern/platforms"
)

const appViewSetting, plcSetting, videoSetting = "bluesky_appview_url", "bluesky_plc_url", "bluesky_video_url"

// Network is Bluesky.
var Network = &platforms.Network{
	Name:  "bluesky",
	Label: "Bluesky",
	Style: "Be brief and conversational, with one or two hashtags at most. Links count in full towards the 300 characters. Mention people by their whole handle, such as @bakery.bsky.social.",
	Settings: []platforms.Setting{
		{Name: appViewSetting, Default: "https://public.api.bsky.app", Doc: "Where a Bluesky handle is looked up when connecting without --server."},
		{Name: plcSetting, Default: "https://plc.directory", Doc: "Where a Bluesky account's server is looked up when connecting without --server."},
		{Name: videoSetting, Default: "https://video.bsky.app", Doc: "The service that processes videos for accounts that Bluesky hosts."},
	},
	Steps: "Make an app password at https://bsky.app/settings/app-passwords. It needs no access to direct messages.",
	Asks: []platforms.Ask{
		{Field: platforms.FieldHandle, Prompt: "Handle (such as bakery.bsky.social)"},
		{Field: platforms.FieldPassword, Prompt: "App password"},
	},
	Identify:     identify,
	Refresh:      refresh,
	RefreshAhead: 5 * time.Minute,
	Rules:        func(platforms.Account, platforms.Options) platforms.Rules { return rules },
	Check:        check,
	Prepare:      prepare,
	Search:       search,
	Analytics:    &platforms.Analytics{Batch: 25, Read: readFigures},
}

const maxTextBytes, maxLangs = 3000, 3

var (
	textLimit = platforms.Limit{Max: 300, Unit: platforms.Graphemes}
	// The lexicon sets no limit on alt text; this is the app's.
	altLimit = platforms.Limit{Max: 2000, Unit: platforms.Graphemes}
	labels   = []string{"sexual", "nudity", "porn", "graphic-media"}
)

var rules = platforms.Rules{
	Text: textLimit, Comment: textLimit, Threads: true,
	Images: platforms.ImageRules{MediaRules: platforms.MediaRules{
		Max: 10, Types: []string{platforms.JPEG, platforms.PNG, platforms.WebP}, MaxBytes: 2_000_000, Alt: altLimit,
	}},
	Videos: platforms.VideoRules{
		MediaRules:  platforms.MediaRules{Max: 1, Types: []string{platforms.MP4}, MaxBytes: 300_000_000, Alt: altLimit},
		MaxDuration: 10 * time.Minute,
	},
	Options: []platforms.Option{
		{Name: "langs", Type: platforms.Array, Doc: `Up to 3 languages that the text is in, such as ["en", "pt-BR"].`},
		{Name: "link_card", Type: platforms.Boolean, Doc: "Whether a part with a link and no media shows a preview of its first link. Default true."},
		{Name: "labels", Type: platforms.Array, Doc: "Content warnings, from: " + strings.Join(labels, ", ") + "."},
	},
}

type options struct {
	Langs    []string `json:"langs"`
	LinkCard *bool    `json:"link_card"`
	Labels   []string `json:"labels"`
}

// languageTag is the usual shape of a BCP 47 tag: language, script, region, variants.
var languageTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[a-z]{2,3}(-[A-Za-z]{4})?(-[A-Za-z]{2}|-\d{3})?(-[a-z\d]{5,8}|-\d[a-z\d]{3})?$`)
})

func check(_ platforms.Account, post platforms.Post) []string {
	var problems []string
	weigh := func(name, text string) {
		if len(text) > maxTextBytes && textLimit.Unit.Count(text) <= textLimit.Max {
			problems = append(problems, fmt.Sprintf("%s is too long for Bluesky: %d of 3,000 bytes of UTF-8. Use fewer emoji.", name, len(text)))
		}
	}
	for i, part := range post.Parts {
		weigh(platforms.TextName(i), part.Text)
	}
	weigh("first_comment", post.FirstComment)

	chosen := platforms.OptionsOf[options](post.Options)
	if len(chosen.Langs) > maxLangs {
		problems = append(problems, fmt.Sprintf("options.langs has %d languages; Bluesky takes at most %d.", len(chosen.Langs), maxLangs))
	}
	for _, lang := range chosen.Langs {
		if !languageTag().MatchString(lang) {
			problems = append(problems, fmt.Sprintf("options.langs: %s is not a language code. Write it like en or pt-BR.", fault.Quote(lang)))
		}
	}
	for _, label := range chosen.Labels {
		if !slices.Contains(labels, label) {
			problems = append(problems, fmt.Sprintf("options.labels: Bluesky has no label %s. It has: %s.", fault.Quote(label), strings.Join(labels, ", ")))
		}
	}
	return problems
}

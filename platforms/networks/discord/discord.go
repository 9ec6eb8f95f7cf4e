// Package discord posts to a channel through one of its webhooks.
package discord

import (
	"fmt"
	"strconv"
	"strings"

	"postern/platforms"
)

// Network is Discord.
var Network = &platforms.Network{
	Name:     "discord",
	Label:    "Discord",
	Style:    "Write a friendly announcement for a community. Discord's Markdown works; mentions ping nobody.",
	Steps:    "In the channel's settings, open Integrations, then Webhooks. Make a webhook and copy its URL.",
	Asks:     []platforms.Ask{{Field: platforms.FieldToken, Prompt: "Webhook URL"}},
	Identify: identify,
	Rules:    func(platforms.Account, platforms.Options) platforms.Rules { return rules },
	Check:    check,
	Prepare:  prepare,
}

const (
	maxFiles      = 10
	maxFileBytes  = 10 << 20
	maxThreadName = 100
)

var alt = platforms.Limit{Max: 1024, Unit: platforms.CodePoints}

var rules = platforms.Rules{
	Text:    platforms.Limit{Max: 2000, Unit: platforms.CodePoints},
	Threads: true,
	Mixed:   true,
	Images: platforms.ImageRules{
		MediaRules:    platforms.MediaRules{Max: maxFiles, Types: []string{platforms.JPEG, platforms.PNG, platforms.GIF, platforms.WebP}, MaxBytes: maxFileBytes, Alt: alt},
		AnimatedBytes: maxFileBytes,
	},
	Videos: platforms.VideoRules{
		MediaRules: platforms.MediaRules{Max: maxFiles, Types: []string{platforms.MP4, platforms.QuickTime, platforms.WebM}, MaxBytes: maxFileBytes, Alt: alt},
	},
	Options: []platforms.Option{
		{Name: "thread_name", Type: platforms.String, Destination: true, Doc: "In a forum channel, the title of a new forum post. Up to 100 characters."},
		{Name: "thread_id", Type: platforms.String, Destination: true, Doc: "The id of an existing thread or forum post to write in."},
	},
}

type options struct {
	ThreadName string `json:"thread_name"`
	ThreadID   string `json:"thread_id"`
}

func check(_ platforms.Account, post platforms.Post) []string {
	var problems []string
	chosen := platforms.OptionsOf[options](post.Options)
	if chosen.ThreadName != "" && chosen.ThreadID != "" {
		problems = append(problems, "options.thread_name starts a forum post and options.thread_id joins one. Give only one of them.")
	}
	if length := platforms.CodePoints.Count(chosen.ThreadName); length > maxThreadName {
		problems = append(problems, fmt.Sprintf("options.thread_name is too long for Discord: %d of %d characters. Shorten it.", length, maxThreadName))
	} else if length > 0 && strings.TrimSpace(chosen.ThreadName) == "" {
		problems = append(problems, "options.thread_name is blank. Give the forum post a title.")
	}
	if chosen.ThreadID != "" && !isSnowflake(chosen.ThreadID) {
		problems = append(problems, "options.thread_id must be the digits that Discord's Copy Thread ID gives.")
	}
	return problems
}

func isSnowflake(id string) bool {
	_, err := strconv.ParseUint(id, 10, 64)
	return err == nil && id[0] != '0'
}

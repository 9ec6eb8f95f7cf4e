// Package discord posts to a channel through one of its webhooks.
package discord

import (
	"strconv"
	"strings"

	"postern/internal/lib/fault"
	"postern/internal/lib/field"
	"postern/platforms"
)

// Network is Discord.
var Network = &platforms.Network{
	Name:     "discord",
	Label:    "Discord",
	Mark:     "Dc",
	Color:    "#5059dc",
	CSV:      platforms.CSVNames{Network: "discord"},
	Style:    "Write a friendly announcement for a community. Discord's Markdown works; mentions ping nobody.",
	Steps:    "In the channel's settings, open Integrations, then Webhooks. Make a webhook and copy its URL.",
	Asks:     []platforms.Ask{{Field: platforms.FieldToken, Prompt: "Webhook URL"}},
	Identify: identify,
	Rules:    rules.ForAll,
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
		MediaRules: platforms.MediaRules{Max: maxFiles,
			Types: []string{platforms.JPEG, platforms.PNG, platforms.GIF, platforms.WebP}, MaxBytes: maxFileBytes, Alt: alt},
		AnimatedBytes: maxFileBytes,
	},
	Videos: platforms.VideoRules{
		MediaRules: platforms.MediaRules{Max: maxFiles, Types: []string{platforms.MP4, platforms.QuickTime, platforms.WebM},
			MaxBytes: maxFileBytes, Alt: alt},
	},
	Options: []platforms.Option{
		{Name: "thread_name", Type: platforms.String, Destination: true,
			Doc: "In a forum channel, the title of a new forum post. Up to 100 characters."},
		{Name: "thread_id", Type: platforms.String, Destination: true, Doc: "The id of an existing thread or forum post to write in."},
	},
}

type options struct {
	ThreadName string `json:"thread_name"`
	ThreadID   string `json:"thread_id"`
}

func check(_ platforms.Account, post platforms.Post, problems *fault.Problems) {
	chosen := platforms.OptionsOf[options](post.Options)
	if chosen.ThreadName != "" && chosen.ThreadID != "" {
		problems.Add("%v starts a forum post and %v joins one. Give only one of them.", field.Option("thread_name"),
			field.Option("thread_id"))
	}
	if length := platforms.CodePoints.Count(chosen.ThreadName); length > maxThreadName {
		problems.Add("%v is too long for Discord: %d of %d characters. Shorten it.", field.Option("thread_name"), length, maxThreadName)
	} else if length > 0 && strings.TrimSpace(chosen.ThreadName) == "" {
		problems.Add("%v is blank. Give the forum post a title.", field.Option("thread_name"))
	}
	if chosen.ThreadID != "" && !isSnowflake(chosen.ThreadID) {
		problems.Add("%v must be the digits that Discord's Copy Thread ID gives.", field.Option("thread_id"))
	}
}

func isSnowflake(id string) bool {
	_, err := strconv.ParseUint(id, 10, 64)
	return err == nil && id[0] != '0'
}

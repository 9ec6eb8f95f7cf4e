package web

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"postern/internal/app"
	"postern/internal/lib/phrase"
)

func (v *visit) newCall(kind phrase.Kind) *app.Call {
	call := v.site.NewCall(v.Caller, v.origin, kind)
	call.Address = v.Address()
	return call
}

// The shared code speaks to agents and terminals, in their words. On a page the same things have labels.
var pageWords = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(
		"description is", "The text is", "description:", "The text:", "first_comment", "The first comment",
		"media_storage_path (media[0])", "File 1", ".alt_text", "'s alt text", "options.", "the option ",
		"new_scheduled_time", "The time", "Give scheduled_at", "Give it one", "scheduled_at", "The time", ", or use post_now", "",
		"Approve it with --at TIME or --at now", "Give it a time, or send it now", " with --id", "",
		"until a person runs postern resume", "until it is resumed", " with postern keys revoke", " first",
		"Give --handle to name it.", "", " with --server", "", " with --token", "", "give --token", "give a token", "--token", "The token", "--handle", "The handle",
		"Read it with get_post and try again", "Look at it again", " Take an id from list_scheduled_posts.", "",
	)
})

var argumentPath = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`thread\[(\d+)\](?:\.text \(part \d+\)|\.media(?:\[(\d+)\])?)|media\[(\d+)\]`)
})

func reword(text string) string {
	if rest, is := strings.CutPrefix(text, "media "); is {
		text = "The media " + rest
	}
	return argumentPath().ReplaceAllStringFunc(pageWords().Replace(text), func(path string) string {
		match := argumentPath().FindStringSubmatch(path)
		part, _ := strconv.Atoi(match[1])
		file, noFile := strconv.Atoi(match[2] + match[3])
		switch {
		case match[1] == "":
			return fmt.Sprintf("File %d", file+1)
		case noFile != nil:
			return fmt.Sprintf("Part %d", part+2)
		}
		return fmt.Sprintf("File %d of part %d", file+1, part+2)
	})
}

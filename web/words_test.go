package web_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"postern/web"
)

// These pages are about tools, give a command to copy, or show alerts as they were sent.
var aboutAgents = regexp.MustCompile(`/(audit|tester|usage|keys|signout)\b|export|/alerts/\{id\}$`)

func TestNoPageShowsAToolAnArgumentOrAFlag(t *testing.T) {
	s := newSite(t)
	m, operator := s.fillMonth(""), s.operator()
	agentsWords, flag := s.AgentsWords(), regexp.MustCompile(`\s--[a-z]+`)
	// A whole command, or an event as it was sent, is shown as code.
	tags := regexp.MustCompile(`(?s)<code.*?</code>|<pre.*?</pre>|<[^>]*>`)
	check := func(what string, shown page) {
		t.Helper()
		text := tags.ReplaceAllString(shown.Body.String(), " ")
		if found := agentsWords.FindString(text) + flag.FindString(text); found != "" {
			t.Errorf("%s shows %q", what, found)
		}
	}
	compose := func(fields ...string) {
		t.Helper()
		fields = append(fields, "account", m.account, "do", "send")
		check("the composer", operator.send("POST", "/w/default/compose", form(fields...)).is(400))
	}
	compose("text0", "")
	compose("text0", "Hello", "time", "1999-01-01T09:00")
	compose("text0", "Hello", "text1", strings.Repeat("a", 6000), "first_comment", strings.Repeat("a", 6000))
	compose("text0", "Hello", "media0", "lost.jpg")

	// Sorted, the pages come before the forms, and each form is sent twice so that the second is refused.
	for _, pattern := range slices.Sorted(slices.Values(web.Patterns(s.pages))) {
		if strings.Contains(pattern, " ") && !aboutAgents.MatchString(pattern) {
			check(pattern, operator.follow(m.aim(operator, pattern, "default")))
			check(pattern, operator.follow(m.aim(operator, pattern, "default")))
		}
	}
}

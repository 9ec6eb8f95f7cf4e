package suggest

import (
	"strings"
	"testing"
)

func TestOnlyANearNameIsSuggested(t *testing.T) {
	known := []string{
		"media_storage_path", "media", "social_account_id", "description", "scheduled_at", "post_type",
		"file", "time", "pic", "at", "x", "list", "maxChars", "items[].id", "post.published", "--json",
	}
	for typed, want := range map[string]string{
		"descripton": "description", "desc": "description", "lsit": "list", "lst": "list", "medias": "media", //nolint:misspell // on purpose
		"scheduledAt": "scheduled_at", "schedule_at": "scheduled_at", "max_chars": "maxChars", "X": "x",
		"account": "social_account_id", "account_id": "social_account_id", "storage_path": "media_storage_path",
		"items.id": "items[].id", "post.publish": "post.published", "att": "at", "jsno": "--json",

		"poll": "", "title": "", "profile": "", "location": "", "count": "", "tags": "", "y": "",
		"hashtags": "", "": "", "___": "", "日本語": "", strings.Repeat("media", 100_000): "",
	} {
		if got := Nearest(typed, known); got != want {
			t.Errorf("%.20q gets %q, want %q", typed, got, want)
		}
	}
	if near, far := Hint("lsit", known), Hint("poll", known); near != ` Did you mean "list"?` || far != "" {
		t.Errorf("the hints are %q and %q", near, far)
	}
}

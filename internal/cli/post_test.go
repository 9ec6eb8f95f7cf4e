package cli_test

import (
	"testing"

	"postern/internal/test/apptest"
	"postern/platforms/networks/mastodon/mastodontest"
)

func TestAnOptionGoesToTheAccountsThatHaveIt(t *testing.T) {
	app := apptest.New(t, apptest.Options{})
	app.Connect(mastodontest.Fixture())
	post := []string{"post", "Rye", "--draft", "--to", "practice", "--to", "mastodon", "--option"}
	made := app.CLI(append(post, "visibility=unlisted")...)
	if got := made.Get("#.options.visibility").Raw; got != `["unlisted"]` || made.Get("#").Int() != 2 {
		t.Errorf("made %s", made.Raw)
	}
	post[1] = "Spelt"
	app.Contains(app.Try("", append(post, "colour=red")...).Err, "No post was made", "colour")
}

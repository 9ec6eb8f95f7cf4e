package phrase_test

import (
	"testing"

	"postern/internal/lib/phrase"
)

func TestEachAudienceReadsItsOwnWords(t *testing.T) {
	when := phrase.Field{Argument: "scheduled_at", Flag: "at", Label: "the time"}
	step := phrase.Step{Agent: "Use post_now.", Terminal: "To see it:", Command: "posts list", Page: "Clear it."}
	message := phrase.List{phrase.Format("%v of %q is past, so give %v again.", when, "100% scheduled_at", when), nil, step}
	flags := func(field phrase.Field) string { return "--" + field.Flag }
	for _, tt := range []struct {
		audience phrase.Audience
		want     string
	}{
		{phrase.Audience{}, `The time of "100% scheduled_at" is past, so give the time again.`},
		{phrase.Audience{Kind: phrase.Page}, `The time of "100% scheduled_at" is past, so give the time again. Clear it.`},
		{phrase.Audience{Kind: phrase.Agent}, `scheduled_at of "100% scheduled_at" is past, so give scheduled_at again. Use post_now.`},
		{
			phrase.Audience{Kind: phrase.Terminal, Workspace: "bakery", Name: flags},
			`--at of "100% scheduled_at" is past, so give --at again. To see it: postern posts list --workspace bakery`,
		},
	} {
		if got := message.For(tt.audience); got != tt.want {
			t.Errorf("got  %s\nwant %s", got, tt.want)
		}
	}
}

func TestACommandAloneIsForThoseWhoCanRunIt(t *testing.T) {
	step := phrase.Step{Command: "keys list"}
	for kind, want := range map[phrase.Kind]string{
		phrase.Anyone: "", phrase.Page: "", phrase.Terminal: "Run: postern keys list", phrase.Agent: "The operator can run: postern keys list",
	} {
		if got := step.For(phrase.Audience{Kind: kind}); got != want {
			t.Errorf("kind %d reads %q, want %q", kind, got, want)
		}
	}
}

package linkedin

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

func TestCommentary(t *testing.T) {
	for text, want := range map[string]string{
		"Open late (Fridays) [new] menu":                  `Open late \(Fridays\) \[new\] menu`,
		"a (b) #go":                                       `a \(b\) #go`,
		`\|{}@[]()<>#*_~`:                                 `\\\|\{\}\@\[\]\(\)\<\>\#\*\_\~`,
		"#pão (#2day) #sour_dough":                        `#pão \(#2day\) #sour\_dough`,
		"We are #1 in C# and F#sharp":                     `We are \#1 in C\# and F\#sharp`,
		"https://a.example/x_y?q=#top a.example/#top":     `https://a.example/x\_y?q=\#top a.example/\#top`,
		"With @[Mill (UK)](urn:li:organization:12) (yes)": `With @[Mill \(UK\)](urn:li:organization:12) \(yes\)`,
		"@[Mill](https://mill.example) @mill":             `\@\[Mill\]\(https://mill.example\) \@mill`,
	} {
		if got := commentary(text); got != want {
			t.Errorf("commentary(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestCommentaryLosesNothingAndLeavesOnlyHashtagsBare(t *testing.T) {
	pieces := append(strings.Split(reserved+"aé1 \n/🥖", ""), "https://", "#go", "@[", "](")
	escapes, hashtags := regexp.MustCompile(`\\(.)`), regexp.MustCompile(`#\pN*\pL`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var text strings.Builder
		for range random.IntN(12) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		sent := commentary(text.String())
		bare := hashtags.ReplaceAllString(escapes.ReplaceAllString(sent, ""), "")
		if escapes.ReplaceAllString(sent, "$1") != text.String() || strings.ContainsAny(bare, reserved) {
			t.Fatalf("%q was sent as %q", text.String(), sent)
		}
	}
}

func TestSameCommentary(t *testing.T) {
	const sent = "Rye \\(new\\)\n\n#bread https://bakery.example/rye"
	for listed, want := range map[string]bool{
		sent: true,
		`Rye (new) {hashtag|\#|bread} https://lnkd.in/abc`: true,
		`Rye (new) #bread https://bakery.example/oat`:      false,
		`Rye (new) #cake https://lnkd.in/abc`:              false,
		`Rye (new)`:                                        false,
	} {
		if sameCommentary(sent, listed) != want {
			t.Errorf("%q: want %v", listed, want)
		}
	}
}

package posts

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/lib/field"
	"postern/internal/lib/phrase"
	"postern/platforms"
)

// answerWith makes the proposal take on an earlier post, and records what the call asked for in vain.
func (p *Proposal) answerWith(earlier *db.Post) {
	p.NotApplied = p.differences(earlier)
	p.Problems = nil
	p.Notes = nil
	// Only a known key is answered with a post that is not the same.
	if p.Post.Fingerprint != 0 && !p.sameAs(earlier) {
		p.note("That post has other content or another destination than this call gives, so the post that you asked for was not made.")
	}
	p.Post = *earlier
}

// differences names what the proposal asks for and the earlier post lacks.
func (p *Proposal) differences(earlier *db.Post) []phrase.Field {
	asked := &p.Post
	var names []phrase.Field
	// A proposal whose file is gone has no fingerprint.
	if asked.Fingerprint != 0 && asked.Fingerprint != earlier.Fingerprint {
		names = bodyDifferences(asked.Content, earlier.Content)
	}
	names = append(names, DetailsNotIn(asked.Content, earlier.Content)...)
	for _, option := range p.rules.Options {
		// Leaving a destination out asks for the account's usual one.
		_, given := asked.Options[option.Name]
		alone := platforms.Rules{Options: []platforms.Option{option}}
		if !given && !alone.SameDestination(asked.Options, earlier.Options) {
			names = append(names, field.Option(option.Name))
		}
	}
	if p.wantsOtherTime(earlier) {
		names = append(names, field.Time)
	}
	wantsDraftInVain := p.Draft && earlier.Status != db.Draft
	wantsSendingInVain := !p.Draft && earlier.Status == db.Draft && !earlier.NeedsApproval
	if wantsDraftInVain || wantsSendingInVain {
		names = append(names, field.Draft)
	}
	return names
}

func (p *Proposal) wantsOtherTime(earlier *db.Post) bool {
	switch {
	case p.wantsSlot:
		return !earlier.Slotted
	case p.Post.Immediate:
		return earlier.ScheduledAt > db.Now()
	}
	return p.Post.ScheduledAt != 0 && p.Post.ScheduledAt != earlier.ScheduledAt
}

func bodyDifferences(asked, stored db.Content) (names []phrase.Field) {
	sameText := func(a, b db.Part) bool { return strings.TrimSpace(a.Text) == strings.TrimSpace(b.Text) }
	samePath := func(a, b db.Attachment) bool { return a.Path == b.Path }
	if !sameText(asked.Parts()[0], stored.Parts()[0]) {
		names = append(names, field.Text(0))
	}
	if !slices.EqualFunc(asked.Thread, stored.Thread, sameText) {
		names = append(names, field.Thread)
	}
	if !slices.EqualFunc(attachments(asked), attachments(stored), samePath) {
		names = append(names, field.Media(0))
	}
	return names
}

// DetailsNotIn names the details, alt text and options that are asked for and that a stored post lacks.
func DetailsNotIn(asked, stored db.Content) (names []phrase.Field) {
	for _, detail := range Details {
		if text := *detail.In(&asked); text != "" && text != *detail.In(&stored) {
			names = append(names, detail.Field)
		}
	}
	if lacksAltText(attachments(asked), attachments(stored)) {
		names = append(names, field.AnyAltText)
	}
	for _, name := range slices.Sorted(maps.Keys(asked.Options)) {
		if !sameJSON(asked.Options[name], stored.Options[name]) {
			names = append(names, field.Option(name))
		}
	}
	return names
}

func attachments(content db.Content) (all []db.Attachment) {
	for _, part := range content.Parts() {
		all = append(all, part.Media...)
	}
	return all
}

func lacksAltText(asked, stored []db.Attachment) bool {
	for i, file := range asked {
		kept := i < len(stored) && stored[i].Alt == file.Alt
		if file.Alt != "" && !kept {
			return true
		}
	}
	return false
}

// sameJSON ignores spacing and escapes, which storing a value changes.
func sameJSON(a, b json.RawMessage) bool {
	var first, second any
	return json.Unmarshal(a, &first) == nil && json.Unmarshal(b, &second) == nil && reflect.DeepEqual(first, second)
}

// SayNotApplied is the sentence for a list such as Proposal.NotApplied.
func SayNotApplied(names []phrase.Field) phrase.Phrase { return notApplied(names) }

type notApplied []phrase.Field

func (n notApplied) For(audience phrase.Audience) string {
	return "Not applied: " + strings.Join(phrase.Each(n, audience), ", ") + "."
}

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
	"postern/internal/service/settings"
	"postern/platforms"
)

// This file says how the post that answers a repeated call differs from what the call asked for.

// answerWith makes the proposal take on an earlier post, and records what the call asked for in vain.
func (p *Proposal) answerWith(values *settings.Values, earlier *db.Post) {
	p.Duplicate = true
	compared := *earlier
	compared.Content = WithoutLinkParams(values, earlier.Content)
	p.Post.Content = WithoutLinkParams(values, p.Post.Content)
	p.NotApplied = p.differences(&compared)
	p.Warnings = nil
	p.HoldsSecret = false
	p.Problems = nil
	p.Notes = nil
	// Short of a person's change, only a known key is answered with a post that is not the same.
	if p.Post.Fingerprint != 0 && !p.sameAs(earlier) && !p.ChangedByPerson {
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
	if !slices.EqualFunc(asked.Attachments(), stored.Attachments(), samePath) {
		names = append(names, field.Media(0))
	}
	return names
}

// DetailsNotIn names the details, alt text and options that are asked for and that a stored post lacks.
func DetailsNotIn(asked, stored db.Content) (names []phrase.Field) {
	if asked.Targets != nil && stored.Targets != nil && *asked.Targets == *stored.Targets {
		// They name the same posts, perhaps in other ways.
		asked.ReplyTo, asked.Quote, asked.Repost = "", "", ""
	}
	for _, detail := range Details {
		if text := *detail.In(&asked); text != "" && text != *detail.In(&stored) {
			names = append(names, detail.Field)
		}
	}
	storedFiles := stored.Attachments()
	for i, file := range asked.Attachments() {
		kept := i < len(storedFiles) && storedFiles[i].Alt == file.Alt
		if file.Alt != "" && !kept {
			names = append(names, field.AnyAltText)
			break
		}
	}
	for _, name := range slices.Sorted(maps.Keys(asked.Options)) {
		if !sameJSON(asked.Options[name], stored.Options[name]) {
			names = append(names, field.Option(name))
		}
	}
	return names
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

package posts

import (
	"cmp"
	"context"
	"time"
	"unicode/utf8"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/lib/field"
	"postern/internal/lib/phrase"
	"postern/internal/lib/rules"
	"postern/internal/lib/when"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
	"postern/platforms"
)

// The kinds of post.
const (
	Text     = "text"
	Image    = "image"
	Video    = "video"
	Document = "document"
)

// Request asks for a new post.
type Request struct {
	AccountID string
	// Network and Kind say what the caller believes, and are checked if set.
	Network, Kind string
	Content       db.Content
	// Time is nil if the caller gave none, which means now, or for a draft no time.
	// A blank one is refused unless the post is a draft, since it may be a script's empty variable.
	Time     *string
	Timezone string
	Draft    bool
	// DraftForNow gives a draft with no Time the present one, so that it goes out once it is released.
	DraftForNow  bool
	Key, BatchID string
	// MatchContent looks for a duplicate by content too, which a Key otherwise turns off.
	MatchContent bool
	Repeat       *RepeatRequest
	// Split makes a thread of text that is too long.
	Split bool

	external External
}

// Immediate reports whether the post is for now.
func (r Request) Immediate() bool { return r.Time == nil && (!r.Draft || r.DraftForNow) }

// Proposal is a post that has been through the validator and is stored nowhere.
type Proposal struct {
	Post    db.Post
	Account db.Account
	Draft   bool
	// Zone is the one to answer in.
	Zone *time.Location
	// Problems are the reasons to refuse it.
	Problems fault.Problems
	// Notes are what to tell the caller if it is accepted.
	Notes phrase.List
	// Warnings are those of the Notes that tell a person of a rule that the post breaks.
	Warnings phrase.List
	// HoldsSecret means that it is refused, and that its content must not be repeated.
	HoldsSecret bool
	// Duplicate means that an earlier post answers the call. Post is then that post, and none is made.
	Duplicate bool
	// NotApplied names what the call asked for and the earlier post lacks.
	NotApplied []phrase.Field
	// ChangedByPerson means that the earlier post was what the call asks for, until a person changed it.
	ChangedByPerson bool
	// SlotAfter is where the search for a slot begins, so that a caller who queues many posts skips those just filled.
	SlotAfter db.Time
	// Amendment is set by a call that asks for an edit or a take-down of a post that is out.
	Amendment *db.Amendment

	// before is the post as it is stored, and progress how far that has come. Both are zero for a new post.
	before   db.Post
	progress platforms.Progress

	rules platforms.Rules
	// breaches are of the workspace's rules, whoever the caller is.
	breaches []rules.Breach
	// costReserved means that its request has been counted towards the budget already.
	costReserved bool
	// textWasRead marks a change that its caller makes with the text before them: an edit or an approval.
	textWasRead bool
	// hasRoom marks a running repeat's post, for which the daily cap has kept room.
	hasRoom bool
	// wantsSlot leaves the time for enqueue to choose.
	wantsSlot bool
	// repeat is the repeat that the post is to start.
	repeat       *db.Repeat
	dryRun       *DryRun
	matchContent bool
	split        bool
	external     External
}

// Length is a part's text as its network counts it.
type Length struct {
	Part   int `json:"part"`
	Length int `json:"length"`
	Limit  int `json:"limit"`
}

// Lengths counts each part of a proposal that has been validated.
func (p *Proposal) Lengths() []Length {
	lengths := []Length{}
	for i, part := range p.Post.Parts() {
		if limit := p.rules.TextLimit(len(part.Media) > 0); limit.Max > 0 {
			lengths = append(lengths, Length{i + 1, limit.Unit.Count(part.Text), limit.Max})
		}
	}
	return lengths
}

// Propose is the one validator, for every way in. It does the reading and the
// network work; the guard rails that need the writer come with Create.
func (s *Posts) Propose(ctx context.Context, caller access.Caller, request Request) (*Proposal, error) {
	account, err := accounts.GetOn(caller.Reader, caller.Scope(), request.AccountID, request.Network)
	if err != nil {
		return nil, err
	}
	proposal, err := s.ProposeFor(ctx, caller, account, request)
	if err != nil {
		return nil, err
	}
	return proposal, s.noteLinks(ctx, proposal)
}

// NetworkOf returns the network of an account that can be posted to.
func (s *Posts) NetworkOf(account db.Account) (*platforms.Network, error) {
	network, err := s.Accounts.Network(account.Network)
	if err == nil && !network.TakesPosts() {
		return nil, fault.New(fault.Invalid, "%s takes no posts, so nothing can be published to %s. Choose another account.",
			network.Label, accounts.Describe(account))
	}
	return network, err
}

// ProposeFor is Propose for an account that has been found in the caller's scope.
func (s *Posts) ProposeFor(ctx context.Context, caller access.Caller, account db.Account, request Request) (*Proposal, error) {
	post := newPost(account, caller.Via, caller.Key.ID, caller.Name())
	post.Content = request.Content
	post.Options = accounts.Overlay(account.Options, request.Content.Options)
	post.BatchID = request.BatchID
	if request.Key != "" {
		post.IdempotencyKey = request.Key
		post.KeyFingerprint = fingerprint(account.ID, request.Content.Text)
	}
	if request.Immediate() {
		post.Immediate = true
		post.ScheduledAt = post.CreatedAt
	}
	proposal := &Proposal{
		Post: post, Account: account, Draft: request.Draft, Zone: caller.Settings.Zone,
		matchContent: request.MatchContent, split: request.Split, external: request.external,
	}
	if request.Network != "" && request.Network != account.Network {
		proposal.problem("%v is %q, but the account is on %s. Correct %v or %v.",
			field.Network, request.Network, account.Network, field.Network, field.Account)
	}
	if utf8.RuneCountInString(request.BatchID) > maxBatchID {
		proposal.problem("The id of the batch has over %d characters. Give a shorter one.", maxBatchID)
	}
	if !account.Available() && !request.Draft {
		proposal.problem("%v", accounts.NeedsReconnect(account))
	}
	proposal.setTime(field.Time, *cmp.Or(request.Time, new("")), request.Timezone)
	if blank := request.Time != nil && *request.Time == ""; blank && !request.Draft {
		proposal.Problems.Add("%v is missing or empty.", field.Time).Next = advice.GiveTime
	}
	if request.Repeat != nil {
		proposal.setRepeat(*request.Repeat)
	}
	if request.Key != "" {
		proposal.Post.KeyTime = proposal.Post.ScheduledAt
	}
	return proposal, s.validate(ctx, caller, proposal, request.Kind)
}

// newPost is where every post begins. It has no content, time or status yet.
func newPost(account db.Account, via, authorID, author string) db.Post {
	return db.Post{
		ID: db.NewID(), WorkspaceID: account.WorkspaceID, AccountID: account.ID, Network: account.Network,
		CreatedVia: via, AuthorID: authorID, Author: author, CreatedAt: db.Now(),
	}
}

func (p *Proposal) problem(format string, args ...any) { p.Problems.Add(format, args...) }

func (p *Proposal) note(format string, args ...any) {
	p.Notes = append(p.Notes, phrase.Format(format, args...))
}

const maxTimeAhead = 100 * 365 * duration.Day

// setTime reads a caller's time, if there is one. Only a draft's may be past.
func (p *Proposal) setTime(name phrase.Field, text, timezone string) {
	zone, err := when.Zone(timezone, p.Zone)
	if err != nil {
		p.problem("%v: %v", field.Timezone, err)
		return
	}
	p.Zone = zone
	if text == "" {
		return
	}
	p.Post.Zone = ""
	if timezone != "" && zone != nil {
		p.Post.Zone = zone.String()
	}
	if text == NextSlot {
		p.wantsSlot = true
		p.Post.Slotted = true
		return
	}
	at, err := when.Parse(text, p.Zone)
	if err != nil {
		p.problem("%v: %v", name, err)
		return
	}
	if p.Zone == nil {
		_, offset := at.Zone()
		p.Zone = time.FixedZone("", offset)
	}
	p.moveTo(name, at)
}

func (p *Proposal) moveTo(name phrase.Field, at time.Time) {
	// A stored time of 0 means none, so not even a draft can have one before 1970.
	mayBePast := p.Draft && at.Unix() > 0
	switch now := time.Now(); {
	case at.Sub(now) > maxTimeAhead:
		p.problem("%v is over 100 years away. Check the year.", name)
		return
	case !at.After(now) && !mayBePast:
		p.Problems.Add("%v (%s) is in the past: it is now %s.", name, when.Local(at, p.Zone), when.Local(now, p.Zone)).Next = advice.GiveFutureTime
	}
	p.Post.ScheduledAt = db.At(at)
	p.Post.Slotted = false
}

package posts

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/lib/field"
	"postern/internal/lib/phrase"
	"postern/internal/lib/when"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
	"postern/internal/service/settings"
	"postern/platforms"
)

// The kinds of post.
const (
	Text  = "text"
	Image = "image"
	Video = "video"
)

// Request asks for a new post.
type Request struct {
	AccountID string
	// Platform and Kind say what the caller believes, and are checked if set.
	Platform, Kind string
	Content        db.Content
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
	Repeat       *Repetition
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
	// NotApplied names what the call asked for and did not get, since an earlier post answered it.
	NotApplied []phrase.Field
	// SlotAfter saves a caller that queues many posts from searching the slots that it has just filled.
	SlotAfter db.Time

	network *platforms.Network
	rules   platforms.Rules
	// hasRoom marks a running repeat's post, for which the daily cap has kept room.
	hasRoom bool
	// wantsSlot leaves the time for enqueue to choose.
	wantsSlot bool
	// repeat is the series that the post is to start.
	repeat       *db.Repeat
	dryRun       *DryRun
	matchContent bool
}

// Length is a part's text as its network counts it.
type Length struct {
	Part   int `json:"part"`
	Length int `json:"length"`
	Limit  int `json:"limit"`
}

// Lengths counts each part of a plan that has been validated.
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
	account, err := accounts.Get(caller.Reader, caller.Scope(), request.AccountID)
	if err != nil {
		return nil, err
	}
	return s.ProposeFor(ctx, caller, account, request)
}

// NetworkOf returns the network of an account that can be posted to.
func (s *Posts) NetworkOf(account db.Account) (*platforms.Network, error) {
	network, err := s.Accounts.Network(account.Network)
	if err == nil && !network.TakesPosts() {
		return nil, fault.New(fault.Invalid, "%s takes no posts, so nothing can be published to %s. Choose another account.", network.Label, accounts.Describe(account))
	}
	return network, err
}

// ProposeFor is Plan for an account that has been found in the caller's scope.
func (s *Posts) ProposeFor(ctx context.Context, caller access.Caller, account db.Account, request Request) (*Proposal, error) {
	now := db.Now()
	proposal := &Proposal{Account: account, Draft: request.Draft, matchContent: request.MatchContent, Zone: caller.Settings.Zone, Post: db.Post{
		ID: db.NewID(), WorkspaceID: account.WorkspaceID, AccountID: account.ID, Network: account.Network,
		IdempotencyKey: request.Key, BatchID: request.BatchID,
		CreatedVia: caller.Via, AuthorID: caller.Key.ID, Author: caller.Name(), CreatedAt: now, Content: request.Content,
	}}
	proposal.Post.Options = accounts.Overlay(account.Options, request.Content.Options)
	if request.Key != "" {
		proposal.Post.KeyFingerprint = fingerprint(account.ID, request.Content.Text)
	}
	if request.Platform != "" && request.Platform != account.Network {
		proposal.problem("platform is %q, but the account is on %s. Correct platform or social_account_id.", request.Platform, account.Network)
	}
	if !account.Available() && !request.Draft {
		proposal.Problems.Add("%v", accounts.NeedsReconnect(account))
	}
	if request.Immediate() {
		proposal.Post.ScheduledAt = now
		proposal.Post.Immediate = true
	}
	proposal.setTime(field.Time, *cmp.Or(request.Time, new("")), request.Timezone)
	if request.Time != nil && *request.Time == "" && !request.Draft {
		proposal.problem("scheduled_at is missing. Give a future time, such as 2027-03-01T09:00:00+01:00, or next_slot, or set draft to true.")
	}
	if request.Repeat != nil {
		proposal.setRepeat(*request.Repeat)
	}
	return proposal, s.validate(ctx, caller, proposal, request.Kind)
}

func (p *Proposal) problem(format string, args ...any) *fault.Error {
	return p.Problems.Add(format, args...)
}

func (p *Proposal) note(format string, args ...any) {
	p.Notes = append(p.Notes, phrase.Format(format, args...))
}

const farthest = 100 * 365 * duration.Day

// setTime reads a caller's time, if there is one. Only a draft's may be past.
func (p *Proposal) setTime(argument phrase.Field, text, timezone string) {
	zone, err := when.Zone(timezone, p.Zone)
	if err != nil {
		p.problem("timezone: %v", err)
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
		p.wantsSlot, p.Post.Slotted = true, true
		return
	}
	at, err := when.Parse(text, p.Zone)
	if err != nil {
		p.problem("%v: %v", argument, err)
		return
	}
	if p.Zone == nil {
		_, offset := at.Zone()
		p.Zone = time.FixedZone("", offset)
	}
	p.moveTo(argument, at)
}

func (p *Proposal) moveTo(argument phrase.Field, at time.Time) {
	switch now := time.Now(); {
	case at.Sub(now) > farthest:
		p.problem("%v is over 100 years away. Check the year.", argument)
		return
	case !at.After(now) && (!p.Draft || at.Unix() <= 0):
		p.problem("%v (%s) is in the past: it is now %s. Give a future time, or use post_now.", argument, when.Local(at, p.Zone), when.Local(now, p.Zone))
	}
	p.Post.ScheduledAt, p.Post.Slotted = db.At(at), false
}

// validate lets the network complete the options, and then checks the content.
func (s *Posts) validate(ctx context.Context, caller access.Caller, proposal *Proposal, kind string) error {
	network, err := s.NetworkOf(proposal.Account)
	if err != nil {
		return err
	}
	// A call with problems may yet repeat an earlier one, which is known by its completed options.
	worthAsking := len(proposal.Problems) == 0 || proposal.Account.Available()
	if network.Complete != nil && worthAsking {
		err := s.Accounts.Use(ctx, proposal.Account, func(session *platforms.Session) error {
			options, err := network.Complete(ctx, session, proposal.Post.Options)
			if err == nil {
				proposal.Post.Options = options
			}
			return err
		})
		if fault.As(err) != nil {
			proposal.problem("%v", err)
		} else if err != nil {
			return err
		}
	}
	if err := s.check(s.Folder.Store.Reader, caller.Settings, proposal); err != nil {
		return err
	}
	switch actual := proposal.Post.MediaType; {
	case kind == "" || actual == "" || kind == actual:
	case actual == Text:
		proposal.problem("post_type is %q, but no file is given. Attach one and pass its storage_path in media_storage_path or media, or use post_type \"text\".", kind)
	case kind == Text || len(proposal.Post.Media) == 1 || actual == Image:
		proposal.problem("post_type is %q, but the media is %s. Use post_type %q.", kind, actual, actual)
	}
	return nil
}

// check holds the plan's content to its network's rules, and fills in the
// columns that follow from it. It sends no request, so it can run in a transaction.
func (s *Posts) check(r db.Reader, values *settings.Values, proposal *Proposal) error {
	network, err := s.NetworkOf(proposal.Account)
	if err != nil {
		return err
	}
	post := &proposal.Post
	profile := accounts.Profile(proposal.Account)
	rules := network.Rules(profile, post.Options)
	proposal.network = network
	proposal.rules = rules
	content, identity, err := s.resolve(r, post)
	if err != nil {
		post.MediaType = ""
		return proposal.Problems.Take(err)
	}
	post.Fingerprint, post.MediaType, post.MediaPath = identity, Text, ""
	if len(post.Media) > 0 {
		post.MediaType, post.MediaPath = Image, post.Media[0].Path
	}
	if content.Parts[0].HasVideo() {
		post.MediaType = Video
	}

	lost, err := s.lostFiles(post, content)
	if err != nil {
		return err
	}
	proposal.Problems = append(proposal.Problems, lost...)
	for _, problem := range network.Problems(profile, content) {
		proposal.problem("%v", problem)
	}
	if pulls(rules, content) {
		if values.PublicURL == nil {
			proposal.problem("%s fetches this media from Postern, which has no public address. The operator must make postern serve reachable from the internet and run: postern settings set public_url https://HOST", network.Label)
		} else if !s.Folder.Serving() {
			proposal.problem("%s fetches this media from Postern, which is not listening. Start postern serve first.", network.Label)
		}
	}
	if post.Title != "" && rules.Title.Max == 0 {
		proposal.note("%s shows no title here, so it is kept only as a label.", network.Label)
	}
	if network.Notes != nil {
		for _, note := range network.Notes(profile, content) {
			proposal.note("%v", note)
		}
	}
	if network.Note != "" {
		proposal.note("%s", network.Note)
	}
	return nil
}

func pulls(rules platforms.Rules, content platforms.Post) bool {
	return slices.ContainsFunc(content.Parts, func(part platforms.Part) bool {
		return slices.ContainsFunc(part.Media, func(file platforms.Media) bool {
			return file.IsVideo() && rules.Videos.Pulled || !file.IsVideo() && rules.Images.Pulled
		})
	})
}

// resolve finds the post's files. It also returns the fingerprint of the
// account, the texts and the files' bytes, by which a second copy is found.
func (s *Posts) resolve(r db.Reader, post *db.Post) (platforms.Post, int64, error) {
	content := platforms.Post{Title: post.Title, FirstComment: post.FirstComment, Options: post.Options}
	identity := []string{post.AccountID}
	var problems []string
	for index, stored := range post.Parts() {
		part := platforms.Part{Text: stored.Text}
		identity = append(identity, strings.TrimSpace(stored.Text))
		for i, attachment := range stored.Media {
			file, hash, err := s.Media.Find(r, post.WorkspaceID, attachment)
			if fault.As(err) != nil {
				problems = append(problems, fmt.Sprintf("%s: %v", attachmentName(index, i), err))
			} else if err != nil {
				return content, 0, err
			}
			part.Media, identity = append(part.Media, file), append(identity, hash)
		}
		content.Parts = append(content.Parts, part)
	}
	return content, fingerprint(identity...), fault.List(problems)
}

func attachmentName(part, index int) string {
	if part == 0 && index == 0 {
		return "media_storage_path (media[0])"
	}
	return field.File(part, index).Argument
}

func fingerprint(values ...string) int64 {
	var joined []byte
	for _, value := range values {
		joined = append(binary.AppendVarint(joined, int64(len(value))), value...)
	}
	sum := sha256.Sum256(joined)
	return int64(binary.BigEndian.Uint64(sum[:]) >> 1)
}

package posts

import (
	"iter"
	"time"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/lib/field"
	"postern/internal/lib/when"
	"postern/internal/service/access"
)

// A repeat has one post that waits, and makes the next when that one's time
// comes. It copies the content of its latest post, and waits while that is
// a draft, so approving that post approves exactly what will go out.

const maxRepeats = 200

// RepeatRequest asks for a post to repeat.
type RepeatRequest struct {
	Days  string `json:"days"`
	Until string `json:"until,omitempty"`
}

// Repeat is a stored repeat, with its rule ready for use.
type Repeat struct {
	db.Repeat
	weekly when.Weekly
	zone   *time.Location
}

func repeatOf(stored db.Repeat) (Repeat, error) {
	zone, err := when.StoredZone(stored.Zone)
	return Repeat{stored, when.Weekly{Days: when.Days(stored.Days), Clock: when.Clock(stored.Clock)}, zone}, err
}

// Repeats lists those that have not ended.
func Repeats(r db.Reader, scope db.Scope) ([]Repeat, error) {
	return repeatsOf(r.Repeats(scope))
}

// repeatsOf takes the results of a query.
func repeatsOf(stored []db.Repeat, err error) ([]Repeat, error) {
	repeats := make([]Repeat, len(stored))
	for i := 0; i < len(stored) && err == nil; i++ {
		repeats[i], err = repeatOf(stored[i])
	}
	return repeats, err
}

// RepeatOf returns the post's repeat, or nil if it has none or that has ended.
func RepeatOf(r db.Reader, post *db.Post) (*Repeat, error) {
	if post.RepeatID == "" {
		return nil, nil
	}
	stored, err := r.Repeat(post.Scope(), post.RepeatID)
	if err != nil {
		return nil, db.UnlessNotFound(err)
	}
	repeat, err := repeatOf(stored)
	return &repeat, err
}

// repeatLedBy returns the repeat whose latest post this is, or nil.
func repeatLedBy(r db.Reader, post *db.Post) (*Repeat, error) {
	repeat, err := RepeatOf(r, post)
	if err != nil || repeat == nil || repeat.PostID != post.ID {
		return nil, err
	}
	return repeat, nil
}

// Rule says when the repeat has posts.
func (r *Repeat) Rule() string {
	rule := r.weekly.Days.String() + " at " + r.weekly.Clock.String() + " " + r.Zone
	if r.Until == 0 {
		return rule + ", with no end"
	}
	return rule + ", until " + r.Until.UTC().Format(time.DateOnly)
}

// IsDraft reports a repeat that makes no posts until its latest is approved or scheduled.
func (r *Repeat) IsDraft() bool { return r.NextAt == 0 }

// Follows reports whether a change to the post holds for the repeat's later posts: it is the latest, and it waits.
func (r *Repeat) Follows(post *db.Post) bool {
	return r.PostID == post.ID && (post.Status == db.Draft || post.Status == db.Scheduled)
}

// due is the time of the latest post by the rule, wherever that post has been moved.
func (r *Repeat) due() db.Time { return db.At(r.weekly.Clock.On(r.Date.UTC(), r.zone)) }

// dates yields each date that has no post yet, with its time. It leaves out times before the given one.
func (r *Repeat) dates(from db.Time) iter.Seq2[db.Time, db.Time] {
	return func(yield func(date, at db.Time) bool) {
		// A clock change can move a date's post into the next day.
		dayBefore := db.At(when.Date(from.UTC().In(r.zone))).Add(-duration.Day)
		firstUnmade := r.Date.Add(duration.Day)
		for day := max(dayBefore, firstUnmade).UTC(); r.Until == 0 || db.At(day) <= r.Until; day = day.AddDate(0, 0, 1) {
			if !r.weekly.Days.Has(day.Weekday()) {
				continue
			}
			if at := db.At(r.weekly.Clock.On(day, r.zone)); at >= from && !yield(db.At(day), at) {
				return
			}
		}
	}
}

// Coming lists the future times in a range of the posts that the repeat has yet to make.
func (r *Repeat) Coming(from, before db.Time) []db.Time { return r.unmade(max(from, db.Now()), before) }

// unmade is Coming, with the times that have passed.
func (r *Repeat) unmade(from, before db.Time) []db.Time {
	var times []db.Time
	for _, at := range r.dates(from) {
		if at >= before {
			break
		}
		times = append(times, at)
	}
	return times
}

// setRepeat makes the proposal's post the first of a repeat.
func (p *Proposal) setRepeat(asked RepeatRequest) {
	days, err := when.ParseDays(asked.Days)
	if err != nil {
		p.problem("%v: %v", field.RepeatDays, err)
	}
	until, err := time.Parse(time.DateOnly, asked.Until)
	if err != nil && asked.Until != "" {
		p.problem("%v: %s is not a date. Write it like 2027-06-30.", field.RepeatUntil, fault.Quote(asked.Until))
	}
	post := &p.Post
	if post.ScheduledAt == 0 || post.Immediate {
		// A time that could not be read has its own problem.
		if len(p.Problems) == 0 {
			p.problem("A repeat needs the date and time of its first post. Give %v.", field.Time)
		}
		return
	}
	if p.Zone == nil || p.Zone.String() == "" {
		p.problem("A repeat keeps its local time when clocks change, so it needs a named zone, and the workspace has none. "+
			"Give %v, such as Europe/Berlin.", field.Timezone)
		return
	}
	first := post.ScheduledAt.UTC().In(p.Zone)
	if days != 0 && !days.Has(first.Weekday()) {
		p.problem("%v is a %s in %s, and the repeat is for %s. Give the time of its first post.",
			field.Time, first.Weekday(), p.Zone, days)
	}
	if !until.IsZero() && until.Before(when.Date(first)) {
		p.problem("%v (%s) is before the first post. Give a later date.", field.RepeatUntil, asked.Until)
	}
	post.RepeatID = post.ID
	p.repeat = &db.Repeat{
		ID: post.ID, WorkspaceID: post.WorkspaceID, AccountID: post.AccountID, PostID: post.ID, Date: db.At(when.Date(first)),
		RepeatRule: db.RepeatRule{Days: uint8(days), Clock: int(when.ClockOf(first)), Zone: p.Zone.String(), Until: db.At(until)},
		BatchID:    post.BatchID, CreatedVia: post.CreatedVia, AuthorID: post.AuthorID, Author: post.Author,
	}
}

// admitRepeat refuses a repeat that is one too many, or that would be lost behind an earlier post.
func admitRepeat(r db.Reader, proposal *Proposal, earlier *db.Post) error {
	if earlier == nil {
		all, err := r.Repeats(proposal.Post.Scope())
		if len(all) >= maxRepeats {
			return fault.New(fault.Conflict, "The workspace has %d repeats, which is the limit.", maxRepeats).Then(advice.StopRepeat)
		}
		return err
	}
	repeat, err := RepeatOf(r, earlier)
	if err != nil {
		return err
	}
	neverRepeated := earlier.RepeatID == ""
	hasOtherRule := repeat != nil && repeat.RepeatRule != proposal.repeat.RepeatRule
	if neverRepeated || hasOtherRule {
		return fault.New(fault.Conflict, "Post %s is the same post, but does not repeat in this way. Nothing new was made.", earlier.ID).
			Then(advice.ReplaceWithRepeat)
	}
	return nil
}

// repeatStartedBy returns the repeat that queueing the proposal's post would set running, as it would then be, or nil.
func repeatStartedBy(r db.Reader, proposal *Proposal) (*Repeat, error) {
	if proposal.repeat != nil {
		repeat, err := repeatOf(*proposal.repeat)
		return &repeat, err
	}
	repeat, err := repeatLedBy(r, &proposal.Post)
	if repeat == nil || !repeat.IsDraft() {
		return nil, err
	}
	repeat.startWith(&proposal.Post)
	return repeat, nil
}

// startWith lets a draft that is approved late take the place of that day's post.
func (r *Repeat) startWith(post *db.Post) {
	if r.due() < db.Now() {
		r.Date = max(r.Date, db.At(when.Date(post.ScheduledAt.UTC().In(r.zone))))
	}
}

// followPost gives a repeat what its latest post has become, and returns the repeat. For any other post it returns nil.
func followPost(tx *db.Tx, post *db.Post) (*Repeat, error) {
	repeat, err := repeatLedBy(tx.Reader, post)
	if repeat == nil || !repeat.Follows(post) {
		return nil, err
	}
	if repeat.IsDraft() && post.Status == db.Scheduled {
		repeat.startWith(post)
	}
	repeat.Content = post.Content
	repeat.AgentChangedAt = post.AgentChangedAt
	repeat.NextAt = 0
	repeat.UnapprovedAgents = post.UnapprovedAgents
	repeat.SettledBreaches = post.SettledBreaches
	if post.Status == db.Scheduled {
		repeat.NextAt = repeat.due()
	}
	return repeat, tx.PutRepeat(&repeat.Repeat)
}

// dropDraftRepeat ends a repeat whose draft is given up, since nothing else could start it.
func dropDraftRepeat(tx *db.Tx, proposal *Proposal) error {
	repeat, err := repeatLedBy(tx.Reader, &proposal.Post)
	if repeat == nil || !repeat.IsDraft() {
		return err
	}
	proposal.note("Its repeat was a draft too, and has ended.")
	return db.Delete[db.Repeat](tx, repeat.ID)
}

// StopRepeat ends a repeat, named by its id or that of any of its posts, and
// cancels the posts that wait, whose ids it returns.
func (s *Posts) StopRepeat(tx *db.Tx, caller access.Caller, id string) (repeatID string, cancelled []string, err error) {
	repeat, err := findRepeat(tx.Reader, caller.Scope(), id)
	if err != nil {
		return "", nil, err
	}
	repeatID = repeat.ID
	if !mayChange(caller, repeat.AuthorID) {
		return "", nil, fault.New(fault.Denied, "Someone else made this repeat, and draft access stops only its own.")
	}
	waiting, err := tx.WaitingOccurrences(repeatID)
	if err != nil {
		return "", nil, err
	}
	if err := db.Delete[db.Repeat](tx, repeatID); err != nil {
		return "", nil, err
	}
	cancelled = []string{}
	for _, postID := range waiting {
		// An agent cannot cancel one that is being sent.
		if _, err := s.Cancel(tx, caller, postID); err == nil {
			cancelled = append(cancelled, postID)
		} else if fault.As(err) == nil {
			return "", nil, err
		}
	}
	// A restore knows that a person stopped a repeat by its latest post, which an agent may have cancelled already.
	latest, err := tx.Post(caller.Scope(), repeat.PostID)
	if !caller.IsAgent() && latest.Status == db.Cancelled && !latest.CancelledByPerson {
		_, err = s.Cancel(tx, caller, latest.ID)
	}
	return repeatID, cancelled, db.UnlessNotFound(err)
}

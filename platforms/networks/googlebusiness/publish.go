package googlebusiness

import (
	"cmp"
	"context"
	"net/url"
	"path"
	"strings"
	"time"

	"postern/internal/lib/fault"
	"postern/internal/lib/field"
	"postern/platforms"
	"postern/platforms/google"
)

type localPost struct {
	Language string  `json:"languageCode"`
	Summary  string  `json:"summary,omitempty"`
	Topic    string  `json:"topicType"`
	Media    []photo `json:"media,omitempty"`
	Button   struct {
		Action string `json:"actionType"`
		URL    string `json:"url,omitempty"`
	} `json:"callToAction,omitzero"`
	Event struct {
		Title    string   `json:"title"`
		Schedule schedule `json:"schedule"`
	} `json:"event,omitzero"`
	Offer struct {
		CouponCode string `json:"couponCode,omitempty"`
		RedeemURL  string `json:"redeemOnlineUrl,omitempty"`
		Terms      string `json:"termsConditions,omitempty"`
	} `json:"offer,omitzero"`
}

type photo struct {
	Format string `json:"mediaFormat"`
	Source string `json:"sourceUrl"`
}

// AcceptedPost is all that a receipt needs of a reply.
type AcceptedPost struct {
	Name  string `json:"name"`
	State string `json:"state,omitempty"`
	URL   string `json:"searchUrl,omitempty"`
}

type storedPost struct {
	localPost
	AcceptedPost
	Created time.Time `json:"createTime"`
}

// The states that are verdicts.
const (
	live     = "LIVE"
	rejected = "REJECTED"
)

// The state goes in Ref, so that a verdict which came with the post is not asked for again.
func (p AcceptedPost) receipt() platforms.Receipt {
	return platforms.Receipt{ID: path.Base(p.Name), URL: p.URL, Ref: p.State}
}

func postsURL(job *platforms.Job) string {
	return platforms.FactsOf[Location](job.Account).URL() + "/localPosts"
}

func prepare(_ context.Context, job *platforms.Job) (platforms.Prepared, error) {
	chosen, location := platforms.OptionsOf[options](job.Options), platforms.FactsOf[Location](job.Account)
	post := localPost{Language: cmp.Or(chosen.Language, location.Language, "en"), Summary: job.Text, Topic: chosen.topic()}
	post.Offer.CouponCode, post.Offer.RedeemURL, post.Offer.Terms = chosen.CouponCode, chosen.RedeemURL, chosen.Terms
	if chosen.hasButton() {
		post.Button.Action, post.Button.URL = strings.ToUpper(chosen.Button), chosen.ButtonURL
	}
	if chosen.dated() {
		when, err := scheduleOf(chosen)
		if err != nil {
			return platforms.Prepared{}, platforms.Errorf(platforms.Refused, "%v", err)
		}
		post.Event.Title, post.Event.Schedule = job.Title, when
	}
	return platforms.Prepared{
		Send: func(ctx context.Context) (platforms.Receipt, error) { return send(ctx, job, post) },
		Find: func(ctx context.Context) (platforms.Receipt, error) { return job.Pick(search(ctx, job)) },
		Confirm: func(ctx context.Context, accepted platforms.Receipt) (platforms.Receipt, error) {
			return confirm(ctx, job, accepted)
		},
	}, nil
}

func send(ctx context.Context, job *platforms.Job, post localPost) (platforms.Receipt, error) {
	for _, media := range job.Media {
		link, err := job.Link(media)
		if err != nil {
			return platforms.Receipt{}, err
		}
		post.Media = append(post.Media, photo{Format: "PHOTO", Source: link})
	}
	var created AcceptedPost
	err := google.API(job.Actor).Post(ctx, postsURL(job), platforms.JSON(post), &created)
	return created.receipt(), job.Expect(err, "id", created.Name != "")
}

// search cannot prove a post absent: the call that creates one has no idempotency key.
func search(ctx context.Context, job *platforms.Job) (matches platforms.Matches, err error) {
	chosen := platforms.OptionsOf[options](job.Options)
	posts, err := google.List[storedPost](ctx, job.Actor, postsURL(job), platforms.Values("pageSize", "100"), "localPosts")
	for _, p := range posts {
		sameKind := p.Topic == chosen.topic() && len(p.Media) == len(job.Media)
		sameText := platforms.SameWords(p.Summary, job.Text) && (!chosen.dated() || platforms.SameWords(p.Event.Title, job.Title))
		// A rejected copy may be an earlier try's. Taking it for this one would invite a retry, and a second post.
		matches.Add(platforms.Candidate{Receipt: p.receipt(), Created: p.Created}, p.State != rejected && sameKind && sameText)
	}
	return matches, err
}

func confirm(ctx context.Context, job *platforms.Job, receipt platforms.Receipt) (platforms.Receipt, error) {
	if receipt.Ref != live && receipt.Ref != rejected {
		var now AcceptedPost
		if err := google.API(job.Actor).Get(ctx, postsURL(job)+"/"+url.PathEscape(receipt.ID), nil, &now); err != nil {
			return receipt, err
		}
		receipt.Ref, receipt.URL = now.State, cmp.Or(now.URL, receipt.URL)
	}
	switch receipt.Ref {
	case live:
		return receipt, nil
	case rejected:
		return receipt, platforms.Errorf(platforms.Rejected, "Google rejected the post under its content policy, and gives no reason. "+
			"Reword it; a phone number in the text is a common cause.")
	}
	return receipt, platforms.Errorf(platforms.Pending, "Google is reviewing the post.")
}

// schedule has no time zone: Google shows it as it is given.
type schedule struct {
	StartDate date  `json:"startDate"`
	StartTime clock `json:"startTime"`
	EndDate   date  `json:"endDate"`
	EndTime   clock `json:"endTime"`
}

type date struct {
	Year  int        `json:"year"`
	Month time.Month `json:"month"`
	Day   int        `json:"day"`
}

type clock struct {
	Hours   int `json:"hours"`
	Minutes int `json:"minutes"`
}

func scheduleOf(chosen options) (schedule, error) {
	starts, err := parseMoment("starts", chosen.Starts, "T00:00")
	if err != nil {
		return schedule{}, err
	}
	ends, err := parseMoment("ends", chosen.Ends, "T23:59")
	if err != nil {
		return schedule{}, err
	}
	if !ends.After(starts) {
		return schedule{}, fault.New(fault.Invalid, "%v must be after %v.", field.Option("ends"), field.Option("starts"))
	}
	return schedule{
		StartDate: date{starts.Year(), starts.Month(), starts.Day()}, StartTime: clock{starts.Hour(), starts.Minute()},
		EndDate: date{ends.Year(), ends.Month(), ends.Day()}, EndTime: clock{ends.Hour(), ends.Minute()},
	}, nil
}

func parseMoment(name, text, defaultTime string) (time.Time, error) {
	if len(text) == len(time.DateOnly) {
		text += defaultTime
	}
	moment, err := time.Parse("2006-01-02T15:04", text)
	if err != nil {
		return moment, fault.New(fault.Invalid,
			"%v must be a date, or a date and time with no zone, such as 2027-03-04 or 2027-03-04T09:00.", field.Option(name))
	}
	return moment, nil
}

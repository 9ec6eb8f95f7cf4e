package posts

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"postern/db"
	"postern/internal/service/access"
)

const (
	// A page takes whole batches until this many of its drafts await a decision.
	draftsOnPage = 15
	// mostDrafts bounds what is shown of one batch, and a page of drafts that were sent back.
	mostDrafts = 100
)

// DraftQuery chooses a page of drafts.
type DraftQuery struct {
	// BatchID keeps the page to one batch.
	BatchID string
	// After is the Next of the page before. With a BatchID, it can also be that batch's Rest.
	After string
	// Also is a batch that the page has wherever it starts, since deciding on its first draft moves it.
	Also string
}

// DraftPage is some batches, in the order of their earliest drafts.
type DraftPage struct {
	Batches []DraftBatch
	// Next is "" on the last page.
	Next string
	// Waiting counts the undecided drafts of all pages, up to MaxCounted.
	Waiting int
}

// DraftBatch is a batch's drafts, each with its present reasons.
type DraftBatch struct {
	Drafts []db.Post
	// Rest is "" unless the batch is too long to show whole.
	Rest string
}

// PageOfDrafts reads a page of the drafts in the caller's scope.
func (s *Posts) PageOfDrafts(r db.Reader, caller access.Caller, query DraftQuery) (page DraftPage, err error) {
	after := parsePlace(query.After)
	if query.BatchID != "" {
		err = page.addBatch(r, caller.Scope(), query.BatchID, after)
	} else {
		err = page.addAll(r, caller, after, query.Also)
	}
	if err != nil {
		return page, err
	}
	for _, batch := range page.Batches {
		for i, draft := range batch.Drafts {
			if batch.Drafts[i], err = s.WithPresentReasons(r, caller.Settings, draft); err != nil {
				return page, err
			}
		}
	}
	return page, nil
}

func (p *DraftPage) addAll(r db.Reader, caller access.Caller, after db.DraftPlace, also string) error {
	err := p.fill(r, caller.Scope(), after)
	if err == nil && also != "" {
		err = p.addBatch(r, caller.Scope(), also, db.DraftPlace{})
	}
	if err == nil {
		filter, statuses := needing(caller, db.Draft, MaxCounted)
		p.Waiting, err = r.CountPosts(filter, statuses...)
	}
	return err
}

func (p *DraftPage) fill(r db.Reader, scope db.Scope, after db.DraftPlace) error {
	// One more than a page usually takes shows whether another follows.
	const atOnce = draftsOnPage + 1
	for {
		starts, err := r.BatchesOfDrafts(scope, after, atOnce)
		for _, start := range starts {
			if p.isFull() {
				p.Next = formatPlace(after)
				return nil
			}
			if err := p.addFrom(r, scope, start); err != nil {
				return err
			}
			after = start.DraftPlace
		}
		if len(starts) < atOnce {
			return err
		}
	}
}

// isFull lets no run of drafts that are with their authors push the others off the page.
func (p *DraftPage) isFull() bool {
	var all, undecided int
	for _, batch := range p.Batches {
		for i := range batch.Drafts {
			if all++; batch.Drafts[i].Decision != db.ChangesRequested {
				undecided++
			}
		}
	}
	return undecided >= draftsOnPage || all >= mostDrafts
}

func (p *DraftPage) addFrom(r db.Reader, scope db.Scope, start db.BatchStart) error {
	if start.BatchID != "" {
		return p.addBatch(r, scope, start.BatchID, db.DraftPlace{})
	}
	post, err := r.Post(scope, start.ID)
	// It may have been decided or deleted since it was found.
	if post.Status == db.Draft {
		p.Batches = append(p.Batches, DraftBatch{Drafts: []db.Post{post}})
	}
	return db.UnlessNotFound(err)
}

func (p *DraftPage) addBatch(r db.Reader, scope db.Scope, id string, after db.DraftPlace) error {
	if slices.ContainsFunc(p.Batches, func(batch DraftBatch) bool { return batch.Drafts[0].BatchID == id }) {
		return nil
	}
	drafts, err := r.DraftsOfBatch(scope, id, after, mostDrafts+1)
	if len(drafts) == 0 {
		return err
	}
	batch := DraftBatch{Drafts: drafts}
	if len(drafts) > mostDrafts {
		last := &drafts[mostDrafts-1]
		batch = DraftBatch{drafts[:mostDrafts], formatPlace(db.DraftPlace{At: last.ScheduledAt, ID: last.ID})}
	}
	p.Batches = append(p.Batches, batch)
	return err
}

func formatPlace(place db.DraftPlace) string { return fmt.Sprintf("%d.%s", int64(place.At), place.ID) }

// parsePlace gives the start for a text that is no place.
func parsePlace(text string) db.DraftPlace {
	digits, id, _ := strings.Cut(text, ".")
	at, err := strconv.ParseInt(digits, 10, 64)
	if err != nil {
		return db.DraftPlace{}
	}
	return db.DraftPlace{At: db.Time(at), ID: id}
}

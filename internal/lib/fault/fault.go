// Package fault is the problem that a caller may read. Any other error is
// logged and shown only as "internal".
package fault

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"postern/internal/lib/phrase"
)

// Code sorts a problem for audit statuses and HTTP status codes.
type Code int

// The codes. Internal is what CodeOf gives for an error that is no problem.
const (
	Internal Code = iota
	Invalid
	NotFound
	Gone
	Conflict
	Unauthenticated
	Denied
	QuotaExceeded
	RateLimited
	TooLarge
	Unavailable
	Upstream
)

// Error is a problem, as data. Each interface words it with For.
type Error struct {
	Code Code
	// Field is the input at fault, if there is one.
	Field phrase.Field
	// What says what happened and whether anything went out; Next, what to do about it.
	What, Next phrase.Phrase
	// Parts is set when several things were wrong.
	Parts      Problems
	RetryAfter time.Duration
}

// New makes a problem of whole sentences, as phrase.Format does. Its Field is the first among args.
func New(code Code, format string, args ...any) *Error {
	problem := &Error{Code: code, What: phrase.Format(format, args...)}
	for _, arg := range args {
		if field, is := arg.(phrase.Field); is {
			problem.Field = field
			break
		}
	}
	return problem
}

// TooSoon is the problem of a rate limit, which ends after the wait.
func TooSoon(wait time.Duration, format string, args ...any) *Error {
	return &Error{Code: RateLimited, What: phrase.Format(format, args...), RetryAfter: wait}
}

// Then sets the next step.
func (e *Error) Then(next phrase.Phrase) *Error {
	e.Next = next
	return e
}

// For implements phrase.Phrase.
func (e *Error) For(audience phrase.Audience) string {
	return phrase.List{e.What, e.Next}.For(audience)
}

// Error is the wording that may be stored or logged.
func (e *Error) Error() string { return e.For(phrase.Audience{}) }

// Each words every one of the things that were wrong.
func (e *Error) Each(audience phrase.Audience) []string {
	if len(e.Parts) == 0 {
		return []string{e.For(audience)}
	}
	return phrase.Each(e.Parts, audience)
}

// Problems collects all that is wrong with an input.
type Problems []*Error

// Add adds an Invalid problem, and returns it for Then.
func (p *Problems) Add(format string, args ...any) *Error {
	problem := New(Invalid, format, args...)
	*p = append(*p, problem)
	return problem
}

// Take adds the problems in err. It returns err only if that is no problem.
func (p *Problems) Take(err error) error {
	switch problem := As(err); {
	case problem == nil:
		return err
	case len(problem.Parts) > 0:
		*p = append(*p, problem.Parts...)
	default:
		*p = append(*p, problem)
	}
	return nil
}

// For implements phrase.Phrase.
func (p Problems) For(audience phrase.Audience) string {
	return strings.Join(phrase.Each(p, audience), " ")
}

// Err is one Invalid error of them all, or nil of none.
func (p Problems) Err() error {
	if len(p) == 0 {
		return nil
	}
	return &Error{Code: Invalid, Field: p[0].Field, What: p, Parts: p}
}

// As returns the problem in err's chain, or nil.
func As(err error) *Error {
	problem, _ := errors.AsType[*Error](err)
	return problem
}

// CodeOf returns the code of the problem in err's chain.
func CodeOf(err error) Code {
	if problem := As(err); problem != nil {
		return problem.Code
	}
	return Internal
}

// Quote shows a caller's value in a message, cut short if it is long.
func Quote(value string) string {
	return fmt.Sprintf("%q", Clip(value, 80))
}

// Clip keeps the first limit characters of text and marks a cut.
func Clip(text string, limit int) string {
	for at := range text {
		if limit == 0 {
			return text[:at] + "…"
		}
		limit--
	}
	return text
}

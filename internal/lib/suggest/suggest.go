// Package suggest finds the name that a mistyped one was meant to be.
package suggest

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/xrash/smetrics"
)

const (
	// Comparing costs the product of the lengths, and no real name is longer.
	maxName = 120
	// A shorter name resembles too many others, so it must match exactly.
	minName = 3
	// The share of their letters that two names must have in common, in order: "lsit" and "list" just do.
	minLikeness = 0.75
)

// Hint is the question to put after a sentence that refuses a name, or "" if no candidate is near.
func Hint(name string, candidates []string) string { return Ask(Nearest(name, candidates)) }

// Ask words a suggestion, with a leading space. It returns "" for none.
func Ask(meant string) string {
	if meant == "" {
		return ""
	}
	return fmt.Sprintf(" Did you mean %q?", meant)
}

// Nearest returns the likeliest candidate that name misspells or shortens, or "" if there is none.
func Nearest(name string, candidates []string) string {
	name = name[:min(len(name), maxName)]
	typed := letters(name)
	best, bestLikeness := "", 0.0
	for _, candidate := range candidates {
		known := letters(candidate)
		if typed == known {
			return candidate
		}
		likeness := 1 - float64(smetrics.WagnerFischer(typed, known, 1, 1, 2))/float64(len(typed)+len(known))
		near := likeness >= minLikeness || strings.Contains(words(candidate), words(name))
		if near && len(typed) >= minName && likeness > bestLikeness {
			best, bestLikeness = candidate, likeness
		}
	}
	return best
}

var separators = regexp.MustCompile(`[^\pL\pN]+`)

func letters(name string) string { return strings.ToLower(separators.ReplaceAllString(name, "")) }

// words marks the start of each word, so that "account" is found in social_account_id but "count" is not.
func words(name string) string { return strings.ToLower(separators.ReplaceAllString("_"+name, "_")) }

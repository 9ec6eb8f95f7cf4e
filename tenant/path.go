package tenant

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// path leads to a value in a reply. It is never handed to gjson, whose own
// paths have wildcards and take the first of duplicate keys.
type path []step

// step is a key in an object and, unless index is -1, a position in an array.
type step struct {
	key   string
	index int
}

var bracketedIndex = regexp.MustCompile(`\[([0-9]+)\]`)

func parsePath(text string) path {
	dotted := bracketedIndex.ReplaceAllString(text, ".$1")
	var p path
	for key := range strings.FieldsFuncSeq(dotted, func(r rune) bool { return r == '.' }) {
		index, err := strconv.Atoi(key)
		if err != nil || strings.ContainsAny(key, "+-") {
			index = -1
		}
		p = append(p, step{key, index})
	}
	return p
}

// parseCandidates reads root or extract, where $ is the whole reply.
func parseCandidates(texts []string) []path {
	paths := make([]path, len(texts))
	for i, text := range texts {
		if text != "$" {
			paths[i] = parsePath(text)
		}
	}
	return paths
}

// matches compares the step with a key from ForEach, which for an array's item is its index.
func (s step) matches(key *gjson.Result) bool {
	if key.Type == gjson.String {
		return key.Str == s.key
	}
	return key.Type == gjson.Number && int(key.Num) == s.index
}

func (p path) get(from gjson.Result) gjson.Result {
	for _, s := range p {
		parent := from
		from = gjson.Result{}
		for key, value := range parent.ForEach {
			if s.matches(&key) {
				from = value
			}
		}
	}
	return from
}

func (p path) takesFirst() bool {
	return slices.ContainsFunc(p, func(s step) bool { return s.index == 0 })
}

// anyOtherMatch follows the path through the other items of each list where it takes [0], and
// reports whether any value found passes the test. That is how a second matching customer is noticed.
func (p path) anyOtherMatch(from gjson.Result, test func(gjson.Result) bool) bool {
	var search func(rest path, from gjson.Result, other bool) bool
	search = func(rest path, from gjson.Result, other bool) bool {
		if len(rest) == 0 {
			return other && test(from)
		}
		if rest[0].index != 0 || !from.IsArray() {
			return search(rest[1:], rest[:1].get(from), other)
		}
		for key, item := range from.ForEach {
			if search(rest[1:], item, other || key.Num > 0) {
				return true
			}
		}
		return false
	}
	return search(p, from, false)
}

// selector follows many paths at once, reading each object one time however
// many fields it holds. Node 0 is the start, and a parent precedes its children.
type selector []node

type node struct {
	step
	children []int
}

// add registers a path and returns the index at which read will put its value.
func (s *selector) add(p path) int {
	at := 0
	for _, next := range p {
		children := (*s)[at].children
		if i := slices.IndexFunc(children, func(child int) bool { return (*s)[child].step == next }); i >= 0 {
			at = children[i]
			continue
		}
		(*s)[at].children = append((*s)[at].children, len(*s))
		at = len(*s)
		*s = append(*s, node{step: next})
	}
	return at
}

// read fills values, which must have an element for each node.
func (s selector) read(from gjson.Result, values []gjson.Result) {
	clear(values)
	values[0] = from
	for at, n := range s {
		if len(n.children) == 0 {
			continue
		}
		for key, value := range values[at].ForEach {
			for _, child := range n.children {
				if s[child].matches(&key) {
					values[child] = value
				}
			}
		}
	}
}

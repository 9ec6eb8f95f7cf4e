package tenant

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"postern/tenant/internal/shape"
)

const maxItems = 30

// projection is a tool's fields, ready to print.
type projection struct {
	// top finds the plain fields and the lists in the root.
	top      selector
	blocks   []*block
	maxChars int
}

// block prints a plain field as one line, or a list as a line for each item.
type block struct {
	at      int // its value's index in top
	isList  bool
	list    string
	item    selector
	columns []column
}

type column struct {
	field int // its index in the tool's fields
	at    int // its value's index in item
	label string
}

func newProjection(t *Tool) projection {
	p := projection{top: selector{{}}, maxChars: t.MaxChars}
	for i, f := range t.Fields {
		head, leaf, isList := strings.Cut(f.Path, "[]")
		at := slices.IndexFunc(p.blocks, func(b *block) bool { return isList && b.isList && b.list == head })
		if at < 0 {
			at = len(p.blocks)
			p.blocks = append(p.blocks, &block{at: p.top.add(parsePath(head)), isList: isList, list: head, item: selector{{}}})
		}
		if b := p.blocks[at]; !strings.Contains(leaf, "[]") {
			b.columns = append(b.columns, column{field: i, at: b.item.add(parsePath(leaf)), label: f.Label})
		}
	}
	return p
}

// page is a result being written.
type page struct {
	text []byte
	// room is negative once a line did not fit.
	room int
	// cut is set once a list was too long.
	cut bool
	// matched has a bit for each field that had a value.
	matched uint32
}

// print reads every field even when the page is full, so that a trace can name all that did not match.
func (p *projection) print(root gjson.Result) page {
	out := page{text: make([]byte, 0, p.maxChars), room: p.maxChars}
	top := make([]gjson.Result, len(p.top))
	p.top.read(root, top)
	for _, b := range p.blocks {
		if !b.isList {
			out.line(b, top[b.at:])
			continue
		}
		if !top[b.at].IsArray() {
			continue
		}
		values := make([]gjson.Result, len(b.item))
		for index, item := range top[b.at].ForEach {
			if index.Num == maxItems {
				out.cut = true
				break
			}
			b.item.read(item, values)
			out.line(b, values)
		}
	}
	return out
}

// line adds the block's present values as one line, whole or not at all.
func (p *page) line(b *block, values []gjson.Result) {
	start := len(p.text)
	for _, c := range b.columns {
		value := scalar(values[c.at])
		if value == "" {
			continue
		}
		p.matched |= 1 << c.field
		if b.isList {
			value = strings.ReplaceAll(value, "·", "-")
		}
		separator := ""
		if len(p.text) > start {
			separator = " · "
		} else if start > 0 {
			separator = "\n"
		}
		for _, part := range [...]string{separator, c.label, ": ", value} {
			p.room -= shape.Length(part)
			if p.room >= 0 {
				p.text = append(p.text, part...)
			}
		}
	}
	if p.room < 0 {
		p.text = p.text[:start]
	}
}

// isNullOrEmptyList reports whether a value holds nothing, so that the next root is tried.
func isNullOrEmptyList(v gjson.Result) bool {
	return v.Type == gjson.Null || v.IsArray() && strings.TrimLeft(v.Raw[1:], " \t\r\n")[0] == ']'
}

func (p page) result() Result {
	switch {
	case len(p.text) > 0:
		return Result{Outcome: Data, Text: string(p.text), Truncated: p.room < 0 || p.cut}
	case p.room < 0:
		return Result{Outcome: TooLong, Text: tooLongText}
	}
	return Result{Outcome: Empty, Text: emptyText, Truncated: p.cut}
}

// scalar prints a value on one line, or returns "" if it counts as absent.
func scalar(v gjson.Result) string {
	switch {
	case v.Type == gjson.String:
		return shape.Trim(oneLine(strings.ToValidUTF8(v.Str, "\ufffd")))
	case v.IsBool():
		return v.Raw
	case v.Type != gjson.Number:
		return ""
	case v.Num == 0:
		return "0"
	case isPlainInteger(v):
		return v.Raw
	case math.IsInf(v.Num, 0):
		return ""
	}
	// encoding/json prints a float64 as ECMAScript does.
	return string(marshal(v.Num))
}

// oneLine keeps a value from forging a line of its own.
func oneLine(text string) string {
	breaks := func(r rune) bool { return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' }
	if !strings.ContainsFunc(text, breaks) {
		return text
	}
	return strings.Join(strings.FieldsFunc(text, breaks), " ")
}

func isPlainInteger(number gjson.Result) bool { return !strings.ContainsAny(number.Raw, ".eE") }

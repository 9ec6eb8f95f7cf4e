package portal

import (
	"bytes"
	"encoding/json"
	"math"
	"regexp"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"postern/internal/lib/fault"
	"postern/internal/lib/jsondepth"
	"postern/platforms"
	"postern/server/tool"
)

// maxBytes bounds what a result holds of a reply. Clients refuse results of over about 25,000 tokens.
const maxBytes = 50_000

// object is a reply's JSON object. Any other reply is put in one.
func object(body []byte) gjson.Result {
	body = bytes.TrimSpace(body)
	if !bytes.HasPrefix(body, []byte("{")) || jsondepth.Check(body) != nil || !json.Valid(body) {
		body = platforms.MustJSON(struct {
			Body string `json:"body"`
		}{string(body)})
	}
	return gjson.ParseBytes(body)
}

// scrubber removes secrets from text that came from a network.
type scrubber func(string) string

const redacted = "[REDACTED]"

// Meta puts a token, which need not be the one that was sent, in the address of the next page.
var tokenInAddress = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(access_token=)[^&\s"]+`) })

// scrubberOf also remembers the token that the session has now, since it may be renewed.
func scrubberOf(session *platforms.Session) scrubber {
	earlier := *session
	return func(text string) string {
		if text = session.Scrub(text); earlier.Credential.Token != session.Credential.Token {
			text = earlier.Scrub(text)
		}
		if strings.Contains(text, "access_token=") {
			return tokenInAddress().ReplaceAllString(text, "${1}"+redacted)
		}
		return text
	}
}

// A Page gives its own token to whoever asks for the field.
func holdsToken(name string) bool {
	return strings.HasSuffix(name, "access_token") || name == "page_token" || name == "refresh_token"
}

// member is something that Postern adds to a reply.
type member struct {
	name  string
	value any
}

const whole = math.MaxInt32

// result is a reply as the caller may read it: compact, scrubbed and within
// bounds. Numbers keep their digits, and members their order.
func (s scrubber) result(reply gjson.Result, added ...member) tool.Text {
	if !reply.IsObject() {
		return ""
	}
	w := s.write(reply, whole)
	for maxItems := 4096; w.out.Len() > maxBytes; maxItems /= 2 {
		w = s.write(reply, maxItems)
	}
	if w.maxItems != whole {
		added = append(added,
			member{"_truncated", "The reply was too long, so its longest texts (which end in …) and lists are cut short. " +
				"Ask for fewer fields or items to read them whole."})
	}
	w.out.Truncate(w.out.Len() - 1)
	for _, m := range added {
		if w.out.Len() > 1 {
			w.out.WriteByte(',')
		}
		w.quote(m.name)
		w.out.WriteByte(':')
		w.added(m.value)
	}
	return tool.Text(w.out.String() + "}")
}

// writer copies JSON. It gives up once it holds too much.
type writer struct {
	out   bytes.Buffer
	scrub scrubber
	// maxItems is how many members or items it keeps of each object or list. Of a text it keeps eight times as many characters.
	maxItems int64
}

func (s scrubber) write(value gjson.Result, maxItems int) *writer {
	w := &writer{scrub: s, maxItems: int64(maxItems)}
	w.value(value)
	return w
}

func (w *writer) value(value gjson.Result) {
	if value.Type == gjson.String {
		w.text(value.Str)
		return
	}
	if value.Type != gjson.JSON {
		w.out.WriteString(value.Raw)
		return
	}
	brackets, count := "[]", int64(0)
	if value.IsObject() {
		brackets = "{}"
	}
	w.out.WriteByte(brackets[0])
	for name, item := range value.ForEach {
		if count++; count > w.maxItems || w.out.Len() > maxBytes {
			break
		}
		if count > 1 {
			w.out.WriteByte(',')
		}
		if value.IsObject() {
			w.text(name.Str)
			w.out.WriteByte(':')
		}
		if holdsToken(name.Str) {
			w.quote(redacted)
		} else {
			w.value(item)
		}
	}
	w.out.WriteByte(brackets[1])
}

func (w *writer) added(value any) {
	if text, isText := value.(string); isText {
		w.quote(w.scrub(text))
	} else {
		w.out.Write(platforms.MustJSON(value))
	}
}

// Cutting comes second, so that it cannot leave half of a secret.
func (w *writer) text(text string) { w.quote(fault.Clip(w.scrub(text), int(min(8*w.maxItems, whole)))) }

func (w *writer) quote(text string) {
	encoder := json.NewEncoder(&w.out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	w.out.Truncate(w.out.Len() - len("\n"))
}

package audit

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestRedact(t *testing.T) {
	for given, want := range map[string]string{
		`{}`:                          ``,
		`{"a":`:                       ``,
		`{ "id": 9007199254740995 }`:  `{"id":9007199254740995}`,
		`{"a":[{"API-Key":{"x":1}}]}`: `{"a":[{"API-Key":"[REDACTED]"}]}`,
		`{"refresh_token":"x","idempotency_key":"k"}`:    `{"refresh_token":"[REDACTED]","idempotency_key":"k"}`,
		`{"a":"see eyJhbGc.eyJzdWI.c2ln now"}`:           `{"a":"see [REDACTED_JWT] now"}`,
		`{"a":"aaaaaaaaaaaa.bbbbbbbbbbbb.cccccccccccc"}`: `{"a":"[REDACTED_JWT]"}`,
		`{"a":"bakery.bsky.social"}`:                     `{"a":"bakery.bsky.social"}`,
		`{"options":"{\"password\":\"x\"}"}`:             `{"options":"{\"password\":\"[REDACTED]\"}"}`,
		`{"url":"https://u:p@h.example/a?sig=1"}`:        `{"url":"https://[REDACTED]@h.example/a?[REDACTED]"}`,
	} {
		if got := Redact([]byte(given)); got != want {
			t.Errorf("Redact(%s) = %s, want %s", given, got, want)
		}
	}
}

func TestLongArgumentsAreCutToValidJSON(t *testing.T) {
	for _, filler := range []string{"a", "😀", `\"`, `\u0001`, `","`} {
		got := Redact([]byte(`{"password":"MARKED","text":["` + strings.Repeat(filler, 100_000) + `"]}`))
		if !json.Valid([]byte(got)) || !strings.HasPrefix(got, `{"_truncated":true`) || strings.Contains(got, "MARKED") || utf8.RuneCountInString(got) > maxArguments {
			t.Errorf("%s: %d characters: %.80s", filler, utf8.RuneCountInString(got), got)
		}
	}
}

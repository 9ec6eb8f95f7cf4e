package httpapi

import (
	"net/http"

	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/service/audit"
)

// REST is the transport whose errors come in an Envelope.
const REST = "rest"

// Envelope is the REST API's error.
type Envelope struct {
	Error struct {
		Code    string  `json:"code"`
		Message string  `json:"message"`
		Details details `json:"details,omitzero"`
	} `json:"error"`
	RequestID string `json:"request_id"`
}

type details struct {
	Issues     []string `json:"issues,omitempty"`
	RetryAfter int      `json:"retry_after_seconds,omitempty"`
}

var errorCodes = map[int]string{
	http.StatusBadRequest: "validation_error", http.StatusUnauthorized: "unauthorized", http.StatusForbidden: "forbidden",
	http.StatusNotFound: "not_found", http.StatusGone: "not_found", http.StatusConflict: "conflict",
	http.StatusRequestEntityTooLarge: "too_large", http.StatusTooManyRequests: "rate_limited",
	http.StatusInternalServerError: "internal_error", http.StatusBadGateway: "upstream_error", http.StatusServiceUnavailable: "unavailable",
}

func envelopeOf(origin audit.Origin, err error) Envelope {
	envelope := Envelope{RequestID: origin.RequestID}
	envelope.Error.Code = errorCodes[Status(err)]
	envelope.Error.Message = app.Explain(err, phrase.Audience{Kind: phrase.Agent}, origin.RequestID)
	if known := fault.As(err); known != nil {
		envelope.Error.Details.RetryAfter = wholeSeconds(known.RetryAfter)
		if known.Code == fault.Invalid {
			envelope.Error.Details.Issues = known.Each(phrase.Audience{Kind: phrase.Agent})
		}
	}
	return envelope
}

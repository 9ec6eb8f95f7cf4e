package tenant

import "postern/internal/lib/fault"

// Outcome is how a call ended. Its text suits an audit row or a metric.
type Outcome string

// The outcomes.
const (
	// Data is the projection.
	Data Outcome = "data"
	// Empty is a reply with none of the declared fields.
	Empty Outcome = "empty"
	// NoCustomer is a look-up that found nobody.
	NoCustomer Outcome = "no_customer"
	// Several is an identity that matches more than one record.
	Several Outcome = "several"
	// BadInput is an unknown tool or a wrong argument. Nothing was sent.
	BadInput Outcome = "bad_input"
	// Refused is a destination that the guard does not allow.
	Refused Outcome = "refused"
	// Upstream is an API that failed to give JSON in time.
	Upstream Outcome = "upstream"
	// TooLong is data whose first line alone exceeds maxChars.
	TooLong Outcome = "too_long"
)

// IsError reports whether the outcome is a tool error, MCP's isError.
func (o Outcome) IsError() bool {
	return o != Data && o != Empty && o != NoCustomer && o != Several
}

// Result is the answer to a call.
type Result struct {
	Outcome Outcome `json:"outcome"`
	// Text is for the model, and never empty. Unless the outcome is Data it holds
	// nothing of the reply, the arguments or the credential, so it may be logged.
	Text string `json:"text"`
	// Truncated says that maxChars or the 30-item limit left something out.
	Truncated bool `json:"truncated"`
}

const (
	emptyText      = "The query found no data."
	noCustomerText = "No record matches this contact."
	severalText    = "Several records match this contact, so none is shown. The business must confirm which is theirs."
	tooLongText    = "The query found data, but the result is too long to show. The operator can raise the tool's maxChars or declare shorter fields."
)

// failed shows the error's text, so give it only faults from bind, fill and fetch, which quote no data.
func failed(err error) Result {
	switch fault.CodeOf(err) {
	case fault.Invalid:
		return Result{Outcome: BadInput, Text: err.Error()}
	case fault.Denied:
		return Result{Outcome: Refused, Text: err.Error()}
	default:
		return Result{Outcome: Upstream, Text: err.Error()}
	}
}

func (p page) result() Result {
	switch {
	case len(p.text) > 0:
		return Result{Outcome: Data, Text: string(p.text), Truncated: p.full || p.cut}
	case p.full:
		return Result{Outcome: TooLong, Text: tooLongText}
	}
	return Result{Outcome: Empty, Text: emptyText, Truncated: p.cut}
}

package mcp

import (
	"cmp"
	"context"
	"slices"

	"github.com/tidwall/gjson"

	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/server/httpapi"
	"postern/server/tool"
)

// message is one that a client sent, over any transport.
type message struct {
	call app.Call
	body []byte
	// audited is set once it has its row, from the gate or from auditMissed.
	audited bool
}

func (m *message) identify() (*app.Call, error) { return new(m.call), nil } //nolint:unparam // client asks for the error

func (m *message) accept(ctx context.Context) (context.Context, context.CancelFunc) {
	m.audited = true
	return ctx, func() {}
}

// errMalformed is the audited cause of a message that the protocol layer refused or dropped.
var errMalformed = fault.New(fault.Invalid, "The message is malformed, or names no tool.")

// auditMissed records a message that did not reach the gate, if it was refused or
// was a call. Each transport runs it before it answers, with a nil refusal if there is none.
func (e *Endpoint) auditMissed(m *message, refusal error) {
	if m.audited || refusal == nil && httpapi.MethodOf(m.body) != httpapi.CallMethod {
		return
	}
	m.audited = true
	name, arguments := httpapi.CallIn(m.body)
	if t := tool.Find(e.spec.Tools, name); t != nil && t.Mask != nil {
		arguments = t.Mask(arguments)
	} else if t == nil && slices.ContainsFunc(e.spec.Tools, func(t *tool.Tool) bool { return t.Mask != nil }) {
		// Nobody can say which of an unknown tool's arguments are private.
		arguments = nil
	}
	m.call.Refuse(name, arguments, cmp.Or[error](refusal, errMalformed))
}

// refusalIn is errMalformed if an answer is a protocol error, and otherwise nil.
func refusalIn(answer []byte) error {
	if gjson.GetBytes(answer, "error").Exists() {
		return errMalformed
	}
	return nil
}

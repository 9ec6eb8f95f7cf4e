package tool

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"postern/internal/app"
)

// Result is a call's answer. With Err, Text is what the caller may know of it.
type Result struct {
	Text string
	Err  error
}

// DeniedPrefix starts the answer to a call that was not let in.
const DeniedPrefix = "Denied: "

// Run reads a call's arguments, runs the tool, and returns once its audit row is on disk.
func (t *Tool) Run(ctx context.Context, call *app.Call, arguments []byte) Result {
	logged := arguments
	if t.Mask != nil {
		logged = t.Mask(arguments)
	}
	spec := &app.Spec{Name: t.Name, Needs: t.Needs}
	var out any
	err := call.RunTool(spec, logged, func() error {
		handler, err := t.Bind(arguments)
		if err != nil {
			return err
		}
		out, err = handler(ctx, call)
		return err
	})
	if err != nil {
		out = t.failure(call, err)
	}
	if text, ready := out.(Text); ready {
		return Result{Text: string(text), Err: err}
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(out); err != nil {
		call.App.Logger.Error("cannot encode a result", "request_id", call.Origin.RequestID, "tool", t.Name, "error", err)
		return Result{Text: call.Explain(err), Err: err}
	}
	return Result{Text: strings.TrimSuffix(text.String(), "\n"), Err: err}
}

// failure is the answer to a call that failed.
func (t *Tool) failure(call *app.Call, err error) any {
	if failure, hasBody := errors.AsType[*Failure](err); hasBody {
		return failure.Body
	}
	if _, refused := errors.AsType[app.Refusal](err); refused {
		return Text(DeniedPrefix + call.Explain(err))
	}
	if !t.JSONErrors {
		return Text(call.Explain(err))
	}
	return struct {
		Success bool   `json:"success"`
		Message string `json:"message"`
	}{false, call.Explain(err)}
}

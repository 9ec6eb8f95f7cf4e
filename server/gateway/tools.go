package gateway

import (
	"cmp"
	"context"
	"net/http"

	"postern/internal/app"
	"postern/internal/service/access"
	"postern/internal/service/tenants"
	"postern/server/tool"
)

// toolsOf declares a tenant's tools for the gate.
func (g *Gateway) toolsOf(t tenants.Tenant) ([]*tool.Tool, error) {
	compiled, err := t.Gateway()
	if err != nil {
		return nil, err
	}
	var tools []*tool.Tool
	for _, declared := range t.Manifest.Tools {
		name, reads := declared.Name, declared.Method == http.MethodGet
		tools = append(tools, &tool.Tool{
			Spec: tool.Spec{
				Name: name, Doc: declared.Description, Needs: access.Read,
				Hints: tool.Hints{ReadOnly: reads, Idempotent: reads, Destructive: !reads, OpenWorld: true},
			},
			Schema: declared.Schema(),
			Mask:   func(arguments []byte) []byte { return compiled.MaskedArguments(name, arguments) },
			// The call checks its own arguments, by the manifest's rules.
			Handle: func(ctx context.Context, call *app.Call, arguments []byte) (any, error) {
				result, err := g.traffic.Call(ctx, t.ID, compiled, name, arguments)
				if result.Truncated {
					call.App.Logger.Info("result shortened", "request_id", call.Origin.RequestID, "tenant", t.ID, "tool", name)
				}
				return tool.Text(result.Text), cmp.Or(err, tenants.Failure(result))
			},
		})
	}
	return tools, nil
}

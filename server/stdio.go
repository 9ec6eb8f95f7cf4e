package server

import (
	"context"
	"io"
	"slices"
	"strings"

	"postern/internal/access"
	"postern/internal/core"
	"postern/internal/fault"
	"postern/internal/suggest"
	"postern/server/endpoint"
	"postern/server/portal"
	"postern/server/scheduler"
	"postern/server/tool"
)

// SchedulerSet names the scheduler's tools. The other sets are the portal's endpoints.
const SchedulerSet = "scheduler"

func schedulerSpec(c *core.Core, version, mediaDir string) endpoint.Spec {
	return endpoint.Spec{
		Name: "postern", Version: version, Instructions: scheduler.Instructions,
		Tools: scheduler.Tools(c, mediaDir), Prompts: scheduler.Prompts(),
	}
}

func schedulerEndpoint(c *core.Core, gate *tool.Gate, version, mediaDir string) *endpoint.Endpoint {
	return endpoint.New(gate, schedulerSpec(c, version, mediaDir))
}

// Toolset joins the named sets of tools into one endpoint.
func Toolset(c *core.Core, version, mediaDir string, sets ...string) (endpoint.Spec, error) {
	joined := endpoint.Spec{Name: "postern", Version: version}
	var endpoints []portal.Endpoint
	for _, set := range sets {
		if set == SchedulerSet {
			join(&joined, schedulerSpec(c, version, mediaDir))
			continue
		}
		if endpoints == nil {
			endpoints = portal.Endpoints(c)
		}
		names := make([]string, len(endpoints))
		for i, e := range endpoints {
			names[i] = e.Set()
		}
		at := slices.Index(names, strings.ReplaceAll(set, "_", "-"))
		if names = append(names, SchedulerSet); at < 0 {
			return joined, fault.New(fault.Invalid, "--tools: there is no set %s.%s Postern has: %s.", fault.Quote(set), suggest.Hint(set, names), strings.Join(names, ", "))
		}
		join(&joined, portalSpec(endpoints[at]))
	}
	if len(joined.Tools) == 0 {
		return joined, fault.New(fault.Invalid, "--tools names no set. Give at least one, such as %s.", SchedulerSet)
	}
	return joined, nil
}

// join adds what joined lacks, since sets overlap.
func join(joined *endpoint.Spec, more endpoint.Spec) {
	if !strings.Contains(joined.Instructions, more.Instructions) {
		joined.Instructions = strings.TrimSpace(joined.Instructions + "\n\n" + more.Instructions)
		joined.Prompts = append(joined.Prompts, more.Prompts...)
	}
	for _, t := range more.Tools {
		if tool.Find(joined.Tools, t.Name) == nil {
			joined.Tools = append(joined.Tools, t)
		}
	}
}

// ServeStdio serves a Toolset to a local agent.
func ServeStdio(ctx context.Context, c *core.Core, tools endpoint.Spec, in io.Reader, out io.Writer, who func() (access.Caller, error)) error {
	return endpoint.New(&tool.Gate{Audit: c.Audit}, tools).ServeStdio(ctx, in, out, who)
}

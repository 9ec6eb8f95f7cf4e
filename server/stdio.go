package server

import (
	"context"
	"io"
	"slices"
	"strings"

	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/lib/suggest"
	"postern/internal/service/access"
	"postern/server/mcp"
	"postern/server/portal"
	"postern/server/scheduler"
	"postern/server/tool"
)

// SchedulerSet names the scheduler's tools. The other sets are the portal's endpoints.
const SchedulerSet = "scheduler"

func schedulerSpec(c *app.App, version, mediaDir string) mcp.Spec {
	return mcp.Spec{
		Name: "postern", Version: version, Instructions: scheduler.Instructions,
		Tools: scheduler.Tools(c, mediaDir), Prompts: scheduler.Prompts(),
	}
}

func schedulerEndpoint(c *app.App, version, mediaDir string) *mcp.Endpoint {
	return mcp.New(c, schedulerSpec(c, version, mediaDir))
}

// Toolset joins the named sets of tools into one endpoint.
func Toolset(c *app.App, version, mediaDir string, sets ...string) (mcp.Spec, error) {
	joined := mcp.Spec{Name: "postern", Version: version}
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
			return joined, fault.New(fault.Invalid, "--tools: there is no set %s.%s Postern has: %s.",
				fault.Quote(set), suggest.Hint(set, names), strings.Join(names, ", "))
		}
		join(&joined, portalSpec(endpoints[at]))
	}
	if len(joined.Tools) == 0 {
		return joined, fault.New(fault.Invalid, "--tools names no set. Give at least one, such as %s.", SchedulerSet)
	}
	return joined, nil
}

// join adds what joined lacks, since sets overlap.
func join(joined *mcp.Spec, more mcp.Spec) {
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
func ServeStdio(ctx context.Context, c *app.App, tools mcp.Spec, in io.Reader, out io.Writer, who func() (access.Caller, error)) error {
	return mcp.New(c, tools).ServeStdio(ctx, in, out, who)
}

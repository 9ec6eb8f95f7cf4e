package tenant

import (
	"slices"
	"strings"

	"postern/internal/lib/fault"
	"postern/tenant/internal/shape"
)

// check applies the rules that involve several of a tool's keys. A key that
// could not be read is empty here, and has been reported already.
func (t *Tool) check(at shape.Value, auth Auth) {
	t.checkScope(at)
	placeholders := parseRoute(t.Path).placeholders()
	for _, name := range placeholders {
		if t.param(name).In != InPath {
			at.At("path").Problem("the placeholder %s needs a param of that name with in: path.", fault.Quote(name))
		}
	}
	for i, p := range t.Params {
		if p.Name == "" {
			continue
		}
		switch at := at.At("params", i, "name"); {
		case t.mimicsIdentity(p):
			at.Warn("differs only in case from the name that picks the customer, so a call that gives it is refused.")
		case p.In == InPath:
			t.checkPathParam(at, p, slices.Contains(placeholders, p.Name))
		case p.In == InHeader:
			t.checkHeaderParam(at, p, auth)
		}
	}
	for _, pair := range t.Query {
		if t.param(pair.Name).In == InQuery {
			at.At("query", pair.Name).Problem("is also a query param, so a caller could override it. Remove one of them.")
		}
	}
	if t.Resolve != nil {
		t.checkResolve(at.At("resolve"))
	}
	switch takesFirst := slices.ContainsFunc(parseCandidates(t.Root), path.takesFirst); {
	case t.Single && !takesFirst:
		at.At("single").Warn("is ignored, since no root takes [0] of a list.")
	case !t.Single && takesFirst && t.Scope == Customer && t.Resolve == nil:
		at.At("root").Warn(`shows the first of the records that match, which may be another person's. Add "single": true.`)
	}
}

func (t *Tool) checkScope(at shape.Value) {
	switch {
	case t.Scope == Customer && t.IdentityParam == "":
		at.At("identityParam").Problem("is missing; a customer tool must name the param that carries the customer's identity.")
	case t.Scope == Customer && t.param(t.IdentityParam).Name == "":
		at.At("identityParam").Problem("%q is not one of the tool's params. Declare it there.", t.IdentityParam)
	case t.Scope == Business:
		const customersOnly = "is only for customer tools. Remove it, or change the scope."
		if t.IdentityParam != "" {
			at.At("identityParam").Problem(customersOnly)
		}
		if t.Resolve != nil {
			at.At("resolve").Problem(customersOnly)
		}
	}
}

func (t *Tool) checkPathParam(at shape.Value, p Param, placed bool) {
	identity, resolves := p.Name == t.IdentityParam, t.Resolve != nil
	switch {
	case identity && !resolves && !placed:
		at.Problem("the identity would never be sent. Put {%s} in the tool's path.", p.Name)
	case identity && resolves && placed:
		at.Warn("every call will fail: with resolve the identity goes only to the look-up, so {%s} stays unfilled.", p.Name)
	case !identity && !placed:
		at.Warn("is never sent, since the tool's path has no {%s}.", p.Name)
	case !identity && resolves && p.Name == t.Resolve.Into:
		at.Warn("is chosen by the caller. The resolved key goes in the query and does not fill {%s}.", p.Name)
	}
}

// mimicsIdentity reports whether p's name differs only in case from the one that
// picks the customer. Headers ignore case, and so do many APIs' queries.
func (t *Tool) mimicsIdentity(p Param) bool {
	filter := t.param(t.IdentityParam)
	if t.Resolve != nil {
		filter = Param{Name: t.Resolve.Into, In: InQuery}
	}
	sentBesideFilter := p.In != InPath && p.In == filter.In
	differsOnlyInCase := p.Name != filter.Name && strings.EqualFold(p.Name, filter.Name)
	return p.Name != t.IdentityParam && sentBesideFilter && differsOnlyInCase
}

func (t *Tool) checkHeaderParam(at shape.Value, p Param, auth Auth) {
	among := func(headers ...string) bool {
		return slices.ContainsFunc(headers, func(h string) bool { return strings.EqualFold(h, p.Name) })
	}
	// The gateway sets the first two, and HTTP clients and proxies drop the rest.
	lost := among("Accept", "Accept-Encoding", "Keep-Alive", "Proxy-Connection", "TE", "Trailer", "Upgrade")
	framing := among("Host", "Content-Length", "Transfer-Encoding", "Connection")
	// Without the identity, the API might answer for every customer.
	carriesIdentity := t.Resolve == nil && p.Name == t.IdentityParam
	switch {
	case among(auth.header().Name):
		at.Problem("%q is the header that auth sets, so a caller could replace the credential.", p.Name)
	case framing, lost && carriesIdentity:
		at.Problem("%q is a header that a caller may not set.", p.Name)
	case lost:
		at.Warn("does not reach the API as a caller sets it.")
	}
}

func (t *Tool) checkResolve(at shape.Value) {
	if len(parseRoute(t.Resolve.Path).placeholders()) > 0 {
		at.At("path").Problem("must not have a placeholder. The identity is sent as the query key that resolve.param names.")
	}
	into := t.Resolve.Into
	if t.param(into).In == InQuery || slices.ContainsFunc(t.Query, func(p Pair) bool { return p.Name == into }) {
		at.At("into").Problem("%q is already in the tool's query, as a param or a fixed pair. Only the look-up may set it.", into)
	}
}

// param returns the zero Param for a name that the tool lacks.
func (t *Tool) param(name string) Param {
	if i := slices.IndexFunc(t.Params, func(p Param) bool { return p.Name == name }); i >= 0 && name != "" {
		return t.Params[i]
	}
	return Param{}
}

package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/lib/plainjson"
	"postern/internal/service/tenants"
	"postern/tenant"
	"postern/tenant/evo"
)

func (p Process) manifests() *cli.Command {
	return group("manifests", "give a business's REST API to agents as tools",
		p.command(command{
			name: "put", ofFolder: true, args: "FILE", about: "add or replace a tenant; one with no token gets one, shown only once",
			example: "postern manifests put bakery.json", flags: tenantTokenFlags(), run: func(i *invocation) error { return i.putTenant(i.readManifest()) },
		}),
		p.command(command{name: "check", ofFolder: true, args: "FILE", about: "list a manifest's problems, and store nothing", example: "postern manifests check bakery.json", run: checkManifest}),
		p.command(command{
			name: "get", ofFolder: true, args: "TENANT", about: "print a manifest without its credential, which put then keeps", example: "postern manifests get bakery > bakery.json",
			flags: []cli.Flag{&cli.BoolFlag{Name: "policy", Usage: "print the toolPolicy for the calling platform instead", DisableDefaultText: true}},
			run:   getManifest,
		}),
		p.command(command{name: "list", ofFolder: true, about: "list the tenants' tools and their last 24 hours", example: "postern manifests list", run: listManifests}),
		p.command(command{
			name: "test", ofFolder: true, args: "TENANT TOOL [ARGS]", about: "make a real call, and show each step",
			example: `postern manifests test bakery my_orders '{"phone": "5531980000001"}'`, run: traceTenantTool,
		}),
		p.importManifest(),
		p.command(command{
			name: "preset", ofFolder: true, args: "PRESET TENANT", about: "add a tenant from a preset, or change the details that you give; the only one is evo, for gyms",
			example: `postern manifests preset evo gym --dns centro --branch 7 --label "Academia Centro" --include business`,
			flags: append([]cli.Flag{
				&cli.StringFlag{Name: "dns", Usage: "the gym's `name` at EVO"},
				&cli.StringFlag{Name: "secret-key", Usage: "its EVO `key`", DefaultText: "asked for"},
				&cli.StringFlag{Name: "branch", Usage: "only the branch with this `number`, or all", DefaultText: "all"},
				&cli.StringFlag{Name: "label", Usage: "the gym's `name` for people", DefaultText: "EVO"},
				&cli.StringFlag{Name: "include", Usage: "the `tools`: all, or business for prices alone", Value: string(evo.All)},
				&cli.StringFlag{Name: "phone-transform", Usage: "the `form` in which the gym stores phones: br_mobile, br_local or digits", DefaultText: "br_mobile"},
			}, tenantTokenFlags()...),
			run: putPreset,
		}),
		p.command(command{
			name: "rotate", ofFolder: true, args: "TENANT", about: "replace a tenant's token; the old one stops at once, or after --overlap",
			example: "postern manifests rotate bakery --overlap 24h", flags: tenantTokenFlags(), run: rotateTenantToken,
		}),
		p.command(command{
			name: "history", ofFolder: true, args: "TENANT", about: "list the last 20 versions of a tenant's manifest",
			example: "postern manifests history bakery", run: listVersions,
		}),
		p.command(command{
			name: "rollback", ofFolder: true, args: "TENANT [VERSION]", about: "put an earlier version in use again, with its credential; by default the one before",
			example: "postern manifests rollback bakery 3", run: rollBackManifest,
		}),
		p.command(command{name: "delete", ofFolder: true, args: "TENANT", about: "remove a tenant and revoke its token", example: "postern manifests delete bakery", run: deleteManifest}),
	)
}

func tenantTokenFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "token", Usage: "the `token` that the calling platform will send, of at least 16 characters"},
		&cli.StringFlag{Name: "token-sha256", Usage: "that token's SHA-256 in `hex`, if the token itself is not at hand"},
		&cli.StringFlag{Name: "overlap", Usage: "the `time` for which the token that is replaced goes on working, up to 30d", DefaultText: "none"},
	}
}

// tenantToken reads tenantTokenFlags. An empty flag is an error, since it may be an unset shell variable.
func (i *invocation) tenantToken(otherwise tenants.Token) (tenants.Token, error) {
	token, err := i.chosenToken(otherwise)
	if err != nil || !i.IsSet("overlap") {
		return token, err
	}
	return token.WithOverlap(i.String("overlap"))
}

func (i *invocation) chosenToken(otherwise tenants.Token) (tenants.Token, error) {
	switch {
	case i.IsSet("token") && i.IsSet("token-sha256"):
		return tenants.Token{}, fault.New(fault.Invalid, "Give --token or --token-sha256, not both.")
	case i.IsSet("token"):
		return tenants.ParseToken(i.String("token"))
	case i.IsSet("token-sha256"):
		return tenants.ParseTokenHash(i.String("token-sha256"))
	}
	return otherwise, nil
}

// openDocument opens the file that the first argument names, or for "-" standard input.
func (i *invocation) openDocument() (io.ReadCloser, error) {
	if i.Args().First() == "-" {
		return io.NopCloser(i.In), nil
	}
	return os.Open(i.Args().First())
}

func (i *invocation) readManifest() (tenants.Definition, error) {
	file, err := i.openDocument()
	if err != nil {
		return tenants.Definition{}, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, tenant.MaxManifestBytes+1))
	if err != nil {
		return tenants.Definition{}, err
	}
	return i.app.Tenants.Check(text)
}

func checkManifest(i *invocation) error {
	definition, err := i.readManifest()
	if err != nil && fault.As(err) == nil {
		return err
	}
	report := struct {
		Valid    bool     `json:"valid"`
		Problems []string `json:"problems"`
		Warnings []string `json:"warnings"`
	}{err == nil, append([]string{}, problemsIn(err)...), append([]string{}, definition.Warnings...)}
	lines := slices.Clone(report.Problems)
	if report.Valid {
		_, refusal := do(i, app.CheckTenant, tenants.Request{Definition: definition})
		// Only a warning: a file that is kept without its credential may be checked anywhere.
		report.Warnings = append(report.Warnings, problemsIn(refusal)...)
		lines = []string{fmt.Sprintf("The manifest of %q is valid. Its tools: %s.", definition.Manifest.TenantID, definition.Tools())}
	}
	for _, warning := range report.Warnings {
		lines = append(lines, "Warning: "+warning)
	}
	return cmp.Or(i.result(report, "%s", strings.Join(lines, "\n")), failedIf(!report.Valid))
}

func problemsIn(err error) []string {
	if err == nil {
		return nil
	}
	return cmp.Or(fault.As(err), fault.New(fault.Invalid, "%v", err)).Each(phrase.Audience{Kind: phrase.Terminal})
}

// putTenant stores a definition unless it was refused, and shows its warnings either way.
func (i *invocation) putTenant(definition tenants.Definition, refusal error) error {
	for _, warning := range definition.Warnings {
		i.note("Warning: %s", warning)
	}
	if refusal != nil {
		i.call.Refuse(app.PutTenant.Name, nil, fault.New(fault.Invalid, "The manifest has problems."))
		return fault.New(fault.Invalid, "Nothing was stored.\n%s", strings.Join(problemsIn(refusal), "\n"))
	}
	token, err := i.tenantToken(tenants.NewTokenIfMissing())
	if err != nil {
		return err
	}
	saved, err := do(i, app.PutTenant, tenants.Request{Definition: definition, Token: token})
	if err != nil {
		return err
	}
	if saved.LeftPreset != "" {
		i.note("Warning: the tenant now has a manifest of its own, and no longer follows the %s preset.", saved.LeftPreset)
	}
	return i.issued(saved, saved.Issued, fmt.Sprintf("Stored %q. Its tools: %s.", saved.ID, saved.Tools))
}

func (i *invocation) issued(record any, token tenants.Issued, done string) error {
	if token.OldTokenUntil != 0 {
		done += " The old token works until " + i.clock(token.OldTokenUntil) + "."
	}
	if token.Token == "" {
		return i.result(record, "%s", done)
	}
	return i.handOver(record, token.Token,
		"%s\nCopy its token now: it is not shown again. The platform sends it to /mcp/tenant as a Bearer token.", done)
}

func rotation(i *invocation) (app.Rotation, error) {
	token, err := i.tenantToken(tenants.NewToken())
	return app.Rotation{TenantID: i.Args().First(), Token: token}, err
}

var rotateTenantToken = calls(app.RotateTenantToken, rotation, func(i *invocation, issued tenants.Issued) error {
	return i.issued(issued, issued, fmt.Sprintf("Replaced the token of %q.", issued.ID))
})

var getManifest = calls(app.GetTenant, firstArgument, func(i *invocation, t tenants.Status) error {
	if err := t.Usable(); err != nil {
		return err
	}
	if i.Bool("policy") {
		return i.printForEditing(t.Manifest.Policy())
	}
	return i.printForEditing(t.Manifest)
})

// printForEditing prints JSON, indented unless --json is given.
func (i *invocation) printForEditing(value any) error {
	text, err := plainjson.LaidOut(value)
	if err != nil {
		return err
	}
	return i.result(value, "%s", text)
}

var listManifests = calls(app.ListTenants, nothing, func(i *invocation, all []tenants.Status) error {
	if i.Bool("json") {
		return i.printJSON(all)
	}
	var rows [][]string
	var causes []string
	for _, t := range all {
		if t.Manifest == nil {
			rows = append(rows, []string{t.ID, t.Preset, "", "", "", "", "", "", "unusable: put it again"})
		}
		for _, tool := range t.Tools {
			state, p95 := "ok", ""
			switch {
			case tool.Closed:
				state = "closed since " + i.clock(tool.UnhealthySince)
			case !t.HasToken:
				state = "no token"
			case tool.UnhealthySince != 0:
				state = "unhealthy since " + i.clock(tool.UnhealthySince)
			case tool.Failing:
				state = "last call failed"
			}
			if tool.Closed {
				causes = append(causes, fmt.Sprintf("%s %s: %s", t.ID, tool.Name, tool.Why()))
			} else if tool.LastFailure != "" && (tool.Errors > 0 || state != "ok") {
				causes = append(causes, fmt.Sprintf("%s %s last failed at %s: %s", t.ID, tool.Name, i.clock(tool.LastFailureAt), tool.LastFailure))
			}
			if tool.P95Ms > 0 {
				p95 = strconv.Itoa(tool.P95Ms)
			}
			rows = append(rows, []string{t.ID, t.Preset, tool.Name, string(tool.Scope), strconv.Itoa(tool.Calls), strconv.Itoa(tool.Empty), strconv.Itoa(tool.Errors), p95, state})
		}
	}
	err := table(i, rows, "No tenants. Add one with: postern manifests put FILE", "TENANT,PRESET,TOOL,SCOPE,CALLS,EMPTY,ERRORS,P95 MS,STATE", slices.Clone)
	if len(causes) > 0 {
		i.say("\n%s", strings.Join(causes, "\n"))
	}
	return err
})

var deleteManifest = calls(app.DeleteTenant, firstArgument, func(i *invocation, removal tenants.Removal) error {
	return i.result(removal, "Deleted %q. Its token no longer works.", removal.ID)
})

// putPreset keeps what a gym has stored, but for the flags that are given.
func putPreset(i *invocation) error {
	preset, id := i.Args().First(), i.Args().Get(1)
	stored, err := do(i, app.GetTenant, id)
	if err != nil && fault.CodeOf(err) != fault.NotFound {
		return err
	}
	given := func(flag string) *string {
		if !i.IsSet(flag) {
			return nil
		}
		return new(i.String(flag))
	}
	edit := evo.Edit{
		DNS: i.String("dns"), SecretKey: i.String("secret-key"),
		Label: given("label"), Branch: given("branch"), Include: given("include"), PhoneTransform: given("phone-transform"),
	}
	// An empty flag may be an unset shell variable.
	for _, flag := range []string{"dns", "secret-key", "branch"} {
		if i.IsSet(flag) && strings.TrimSpace(i.String(flag)) == "" {
			return fault.New(fault.Invalid, "--%s is empty. Give it a value, or leave it out.", flag)
		}
	}
	if i.String("branch") == "all" {
		edit.Branch = new("")
	}
	if edit.DNS != "" && edit.SecretKey == "" && i.canAsk() {
		if edit.SecretKey, err = i.ask("EVO secret key", true); err != nil {
			return err
		}
	}
	if cmp.Or(edit.DNS, stored.Params.DNS) == "" || cmp.Or(edit.SecretKey, stored.Params.SecretKey) == "" {
		return fault.New(fault.Invalid, "Give the gym's EVO credentials with --dns and --secret-key.")
	}
	body, err := stored.Params.With(edit)
	if err != nil {
		return err
	}
	return i.putTenant(tenants.CheckPreset(id, preset, body))
}

var listVersions = calls(app.ListTenantVersions, firstArgument, func(i *invocation, versions []tenants.Version) error {
	return table(i, versions, "It has no versions.", "VERSION,SAVED,BY,CHANGES", func(v tenants.Version) []string {
		number := strconv.Itoa(v.Number)
		if v.Current {
			number += " (in use)"
		}
		return []string{number, i.clock(v.SavedAt), v.SavedBy, v.Changes}
	})
})

func rollback(i *invocation) (to tenants.Rollback, err error) {
	to.TenantID = i.Args().First()
	if i.NArg() < 2 {
		return to, nil
	}
	if to.Version, err = strconv.Atoi(i.Args().Get(1)); err != nil || to.Version < 1 {
		return to, fault.New(fault.Invalid, "%s is no version's number. To see them: postern manifests history TENANT", fault.Quote(i.Args().Get(1)))
	}
	return to, nil
}

var rollBackManifest = calls(app.RollBackTenant, rollback, func(i *invocation, restored tenants.Restored) error {
	return i.result(restored, "%s Its tools: %s.", restored.Words(), restored.Tools)
})

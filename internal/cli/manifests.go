package cli

import (
	"cmp"
	"encoding/json"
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
	"postern/internal/service/tenants"
	"postern/tenant"
)

func (p Process) manifests() *cli.Command {
	return group("manifests", "give a business's REST API to agents as tools",
		p.command(command{
			name: "put", args: "FILE", about: "add or replace a tenant; one with no token gets one, shown only once",
			example: "postern manifests put bakery.json", flags: tenantTokenFlags(), run: putManifest,
		}),
		p.command(command{name: "check", args: "FILE", about: "list a manifest's problems, and store nothing", example: "postern manifests check bakery.json", run: checkManifest}),
		p.command(command{
			name: "get", args: "TENANT", about: "print a manifest without its credential, which put then keeps", example: "postern manifests get bakery > bakery.json",
			flags: []cli.Flag{&cli.BoolFlag{Name: "policy", Usage: "print the toolPolicy for the calling platform instead", DisableDefaultText: true}},
			run:   getManifest,
		}),
		p.command(command{name: "list", about: "list the tenants' tools and their last 24 hours", example: "postern manifests list", run: listManifests}),
		p.command(command{
			name: "test", args: "TENANT TOOL [ARGS]", about: "make a real call, and show each step",
			example: `postern manifests test bakery my_orders '{"phone": "5531980000001"}'`, run: traceTenantTool,
		}),
		p.importManifest(),
		p.presetManifest(),
		p.command(command{
			name: "rotate", args: "TENANT", about: "replace a tenant's token; the old one stops at once",
			example: "postern manifests rotate bakery", flags: tenantTokenFlags(), run: rotateTenantToken,
		}),
		p.command(command{name: "delete", args: "TENANT", about: "remove a tenant and revoke its token", example: "postern manifests delete bakery", run: deleteManifest}),
	)
}

func tenantTokenFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "token", Usage: "the `token` that the calling platform will send, of at least 16 characters"},
		&cli.StringFlag{Name: "token-sha256", Usage: "that token's SHA-256 in `hex`, if the token itself is not at hand"},
	}
}

// tenantToken reads tenantTokenFlags. An empty flag is an error, since it may be an unset shell variable.
func (i *invocation) tenantToken(otherwise tenants.Token) (tenants.Token, error) {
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
		stored, _ := app.GetTenant.Do(i.ctx(), i.call, definition.Manifest.TenantID) // with none, there is no credential to keep
		// Only a warning: a file that is kept without its credential may be checked anywhere.
		report.Warnings = append(report.Warnings, problemsIn(definition.Manifest.KeepCredential(stored.Manifest))...)
		lines = []string{fmt.Sprintf("The manifest of %q is valid. Its tools: %s.", definition.Manifest.TenantID, definition.Tools())}
	}
	for _, warning := range report.Warnings {
		lines = append(lines, "Warning: "+warning)
	}
	if err := i.result(report, "%s", strings.Join(lines, "\n")); err != nil || report.Valid {
		return err
	}
	return errSaid
}

func problemsIn(err error) []string {
	if err == nil {
		return nil
	}
	return cmp.Or(fault.As(err), fault.New(fault.Invalid, "%v", err)).Each(phrase.Audience{Kind: phrase.Terminal})
}

func putManifest(i *invocation) error { return i.putTenant(i.readManifest()) }

// putTenant stores a definition unless it was refused, and shows its warnings either way.
func (i *invocation) putTenant(definition tenants.Definition, refusal error) error {
	for _, warning := range definition.Warnings {
		i.note("Warning: %s", warning)
	}
	if refusal != nil {
		return fault.New(fault.Invalid, "Nothing was stored.\n%s", strings.Join(problemsIn(refusal), "\n"))
	}
	token, err := i.tenantToken(tenants.NewTokenIfMissing())
	if err != nil {
		return err
	}
	saved, err := app.PutTenant.Do(i.ctx(), i.call, tenants.Request{Definition: definition, Token: token})
	if err != nil {
		return err
	}
	if saved.LeftPreset != "" {
		i.note("Warning: the tenant now has a manifest of its own, and no longer follows the %s preset.", saved.LeftPreset)
	}
	return i.issued(saved, saved.Issued, fmt.Sprintf("Stored %q. Its tools: %s.", saved.ID, saved.Tools))
}

// issued leaves a new token alone on standard output, for a script to take.
func (i *invocation) issued(record any, token tenants.Issued, done string) error {
	if token.Token == "" || i.Bool("json") {
		return i.result(record, "%s", done)
	}
	i.note("%s\nCopy its token now: it is not shown again. The platform sends it to /mcp/tenant as a Bearer token.", done)
	i.say("%s", token.Token)
	return nil
}

func rotateTenantToken(i *invocation) error {
	token, err := i.tenantToken(tenants.NewToken())
	if err != nil {
		return err
	}
	issued, err := app.RotateTenantToken.Do(i.ctx(), i.call, app.Rotation{TenantID: i.Args().First(), Token: token})
	if err != nil {
		return err
	}
	return i.issued(issued, issued, fmt.Sprintf("Replaced the token of %q.", issued.ID))
}

func getManifest(i *invocation) error {
	t, err := app.GetTenant.Do(i.ctx(), i.call, i.Args().First())
	if err = cmp.Or(err, t.Usable()); err != nil {
		return err
	}
	if i.Bool("policy") {
		return i.printForEditing(t.Manifest.Policy())
	}
	return i.printForEditing(t.Manifest)
}

// printForEditing prints JSON, indented unless --json is given.
func (i *invocation) printForEditing(value any) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	return i.result(value, "%s", strings.TrimSpace(text.String()))
}

func listManifests(i *invocation) error {
	all, err := app.ListTenants.Do(i.ctx(), i.call, app.None{})
	if err != nil {
		return err
	}
	if i.Bool("json") {
		return i.printJSON(all)
	}
	var rows [][]string
	for _, t := range all {
		if t.Manifest == nil {
			rows = append(rows, []string{t.ID, t.Preset, "", "", "", "", "", "", "unusable: put it again"})
		}
		for _, tool := range t.Tools {
			state, p95 := "ok", ""
			if !t.HasToken {
				state = "no token"
			} else if tool.UnhealthySince != 0 {
				state = "unhealthy since " + i.clock(tool.UnhealthySince)
			}
			if tool.P95Ms > 0 {
				p95 = strconv.Itoa(tool.P95Ms)
			}
			rows = append(rows, []string{t.ID, t.Preset, tool.Name, string(tool.Scope), strconv.Itoa(tool.Calls), strconv.Itoa(tool.Empty), strconv.Itoa(tool.Errors), p95, state})
		}
	}
	return table(i, rows, "No tenants. Add one with: postern manifests put FILE", "TENANT,PRESET,TOOL,SCOPE,CALLS,EMPTY,ERRORS,P95 MS,STATE", slices.Clone)
}

func deleteManifest(i *invocation) error {
	removal, err := app.DeleteTenant.Do(i.ctx(), i.call, i.Args().First())
	if err != nil {
		return err
	}
	return i.result(removal, "Deleted %q. Its token no longer works.", removal.ID)
}

package cli

import (
	"encoding/json"
	"strconv"

	"github.com/urfave/cli/v2"

	"postern/internal/lib/fault"
	"postern/internal/service/tenants"
	"postern/tenant"
	"postern/tenant/evo"
)

func (p Process) presetManifest() *cli.Command {
	return p.command(command{
		name: "preset", args: "PRESET TENANT", about: "add or replace a tenant from a preset; the only one is evo, for gyms",
		example: `postern manifests preset evo gym --dns centro --branch 7 --label "Academia Centro" --include business`,
		flags: append([]cli.Flag{
			&cli.StringFlag{Name: "dns", Usage: "the gym's `name` at EVO"},
			&cli.StringFlag{Name: "secret-key", Usage: "its EVO `key`", DefaultText: "asked for"},
			&cli.StringFlag{Name: "branch", Usage: "only the branch with this `number`", DefaultText: "all"},
			&cli.StringFlag{Name: "label", Usage: "the gym's `name` for people", DefaultText: "EVO"},
			&cli.StringFlag{Name: "include", Usage: "the `tools`: all, or business for prices alone", Value: string(evo.All)},
			&cli.StringFlag{Name: "phone-transform", Usage: "the `form` in which the gym stores phones: br_mobile, br_local or digits", DefaultText: "br_mobile"},
		}, tenantTokenFlags()...),
		run: putPreset,
	})
}

func putPreset(i *invocation) (err error) {
	params := evo.Params{
		DNS: i.String("dns"), SecretKey: i.String("secret-key"), Label: i.String("label"),
		Include: evo.Include(i.String("include")), PhoneTransform: tenant.Transform(i.String("phone-transform")),
	}
	// An integer flag would read 010 as octal.
	if i.IsSet("branch") {
		branch, err := strconv.Atoi(i.String("branch"))
		if err != nil {
			return fault.New(fault.Invalid, "--branch: %s is not a whole number. Leave it out for all branches.", fault.Quote(i.String("branch")))
		}
		params.IDBranch = &branch
	}
	if params.DNS != "" && params.SecretKey == "" && i.canAsk() {
		if params.SecretKey, err = i.ask("EVO secret key", true); err != nil {
			return err
		}
	}
	if params.DNS == "" || params.SecretKey == "" {
		return fault.New(fault.Invalid, "Give the gym's EVO credentials with --dns and --secret-key.")
	}
	body, err := json.Marshal(params)
	if err != nil {
		return err
	}
	return i.putTenant(tenants.CheckPreset(i.Args().Get(1), i.Args().First(), body))
}

package cli_test

import (
	"path/filepath"
	"strings"
	"testing"

	"postern/internal/cli"
	"postern/internal/test/apptest"
)

func TestCompletion(t *testing.T) {
	for typed, want := range map[string]string{
		"doc":                         "doctor",
		"service ":                    "install uninstall",
		"--workspace bakery service ": "install uninstall",
		"--data = here service u":     "uninstall",
		"restore FILE --f":            "--force",
		"restore ":                    "",
		"--data ":                     "",
		"nonsense ":                   "",
	} {
		var out strings.Builder
		cli.Process{Out: &out, Err: &out}.Run(t.Context(), strings.Split("__complete "+typed, " "))
		if got := strings.Join(strings.Fields(out.String()), " "); got != want {
			t.Errorf("%q offers %q, want %q", typed, got, want)
		}
	}
}

func TestTheServiceKeepsTheFolderAndTheEnvFile(t *testing.T) {
	app := apptest.New(t, apptest.Options{})
	definition := app.CLI("service", "install", "--print", "--data", "here", "--env-file", "/dev/null").Get("definition").Str
	here, _ := filepath.Abs("here")
	app.Contains(definition, here, "--env-file", "/dev/null")
}

package cli_test

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"postern/internal/cli"
	"postern/internal/test/platformtest"
)

var update = flag.Bool("update", false, "rewrite the generated pages of the manual")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"postern": func() { os.Exit(cli.Main()) }})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return os.WriteFile(filepath.Join(env.WorkDir, "loaf.jpg"), platformtest.JPEG(40, 30), 0o600)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// capture NAME PATH sets a variable from the JSON that the last command printed.
			"capture": func(ts *testscript.TestScript, _ bool, args []string) {
				value := gjson.Get(ts.ReadFile("stdout"), args[1])
				if !value.Exists() {
					ts.Fatalf("the output has no %s", args[1])
				}
				ts.Setenv(args[0], value.String())
			},
		},
	})
}

package systemtest

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"

	"postern/internal/test/apptest"
)

const root = "../../.."

// sentences calls visit with each text of several words in a folder's shipped Go, but for those meant only for agents.
func sentences(t *testing.T, folder string, visit func(place, text string)) {
	t.Helper()
	files := token.NewFileSet()
	err := filepath.WalkDir(filepath.Join(root, folder), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && strings.HasSuffix(path, "test"):
			return filepath.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.Field:
				return false // a tag
			case *ast.KeyValueExpr:
				key, _ := node.Key.(*ast.Ident)
				return key == nil || !forAgents[key.Name]
			case *ast.BasicLit:
				if text, err := strconv.Unquote(node.Value); err == nil && strings.Contains(strings.TrimSpace(text), " ") {
					visit(files.Position(node.Pos()).String(), text)
				}
			}
			return true
		})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// The fields whose text only an agent reads, and a command's example, which may show "tools call".
var forAgents = map[string]bool{"Agent": true, "example": true}

func TestNoSentenceForPeopleNamesAToolOrAnArgument(t *testing.T) {
	agentsWords := apptest.New(t, apptest.Options{}).AgentsWords()
	for _, folder := range []string{"web", "jobs", "platforms", "internal/cli", "internal/app", "internal/service", "internal/lib/advice"} {
		sentences(t, folder, func(place, text string) {
			if word := agentsWords.FindString(text); word != "" {
				t.Errorf("%s says %s, which a person cannot use: %q", place, word, text)
			}
		})
	}
}

func TestNoCommandShowsAToolsOrAnArgumentsName(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		app := apptest.New(t, apptest.Options{})
		agentsWords := app.AgentsWords()
		draft := app.CLI("post", "Rye", "--draft").Get("id").Str
		posted := app.CLI("post", "Oat").Get("id").Str
		app.CLI("pause")
		waiting := app.CLI("post", "Spelt").Get("id").Str
		commands := [][]string{
			{"post", "Hello", "--at", "1999-01-01T09:00Z"}, {"post", "Hello", "--at", "soon"}, {"post", "Hello", "--at", "next_slot"},
			{"post", ""}, {"post", strings.Repeat("a", 6000)}, {"post", "Hello", "--thread", ""}, {"post", "Hello", "--option", "poll=1"},
			{"post", "Hello", "--comment", strings.Repeat("a", 6000)}, {"post", "Hello", "--to", "nobody"}, {"post", "Spelt", "--title", "New"},
			{"post", "Hello", "--at", "2001-01-01T09:00Z", "--repeat", "daily", "--until", "never"}, {"post", "Later", "--draft"},
			{"posts", "list", "--from", "then"}, {"posts", "list", "--account", "nobody"}, {"repeats", "stop", "nothing"},
		}
		for _, verb := range []string{"show", "approve", "retry", "resume", "dismiss", "cancel", "cancel", "delete"} {
			for _, id := range []string{"nothing", draft, posted, waiting} {
				commands = append(commands, []string{"posts", verb, id})
			}
		}
		for _, command := range commands {
			output := app.Try("", command...)
			if said := output.Out + output.Err; said == "" || agentsWords.MatchString(said) {
				t.Errorf("postern %.60s says: %s", strings.Join(command, " "), said)
			}
		}
	})
}

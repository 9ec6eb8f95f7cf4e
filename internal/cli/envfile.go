package cli

import (
	"bytes"
	"cmp"
	"os"

	"github.com/joho/godotenv"

	"postern/internal/lib/fault"
)

// withEnvFile is getenv, and for a variable that it lacks, the file's value. With no path it is getenv.
func withEnvFile(getenv func(string) string, path string) (func(string) string, error) {
	if path == "" {
		return getenv, nil
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, fault.New(fault.Invalid, "--env-file: %v.", err)
	}
	values, err := godotenv.UnmarshalBytes(bytes.TrimPrefix(content, []byte("\ufeff")))
	// The parser's error quotes the file, secrets and all. It takes a last line with no = for a value with no name.
	if _, nameless := values[""]; err != nil || nameless {
		return nil, fault.New(fault.Invalid, "--env-file: %s cannot be parsed. "+
			"It must be UTF-8, with NAME=VALUE or a # comment on each line, and every quote closed.", path)
	}
	return func(name string) string { return cmp.Or(getenv(name), values[name]) }, nil
}

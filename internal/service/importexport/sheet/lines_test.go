package sheet

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestLineEndsAreTheSameHoweverTheFileIsCut(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		file := make([]byte, 12)
		for at := range file {
			file[at] = "a\r\n"[dice.IntN(3)]
		}
		var lines unixLines
		for piece := range slices.Chunk(file, 1+dice.IntN(5)) {
			_, _ = lines.Write(piece)
		}
		if want := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(file)); lines.text.String() != want {
			t.Fatalf("%q became %q, want %q", file, lines.text.String(), want)
		}
	}
}

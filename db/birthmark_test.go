package db_test

import (
	"testing"

	"postern/db"
)

func TestOnlyProofTellsTwoFilesApart(t *testing.T) {
	for name, c := range map[string]struct {
		a, b db.Birthmark
		want bool
	}{
		"the same file":            {db.Birthmark{Inode: 1, Born: 5}, db.Birthmark{Inode: 1, Born: 5}, false},
		"an inode used again":      {db.Birthmark{Inode: 1, Born: 5}, db.Birthmark{Inode: 1, Born: 6}, true},
		"a shrunk file system":     {db.Birthmark{Inode: 1, Born: 5}, db.Birthmark{Inode: 2, Born: 5}, false},
		"a sandbox hides the time": {db.Birthmark{Inode: 1, Born: 5}, db.Birthmark{Inode: 1}, false},
		"a copy with no time":      {db.Birthmark{Inode: 1, Born: 5}, db.Birthmark{Inode: 2}, true},
		"nothing in common":        {db.Birthmark{Born: 5}, db.Birthmark{Inode: 2}, false},
		"no record":                {db.Birthmark{}, db.Birthmark{Inode: 1, Born: 5}, false},
	} {
		if c.a.Contradicts(c.b) != c.want || c.b.Contradicts(c.a) != c.want {
			t.Errorf("%s: want %v", name, c.want)
		}
	}
}

package db

import (
	"reflect"
	"testing"
)

func TestAStructNamesItsColumns(t *testing.T) {
	type row struct {
		ID, AvatarURL, IPHash, SHA256 string
		Maker                         `db:",fixed"`
		Extras                        `db:",json"`
		SealedTarget                  []byte `db:"target"`
		Count                         int
	}
	rows := tableOf[row]("t", "id", computed{"count": "1"})
	for got, want := range map[string]string{
		rows.selectSQL: "SELECT t.id, t.avatar_url, t.ip_hash, t.sha256, t.maker_id, t.made_by, t.extras, t.target, 1 FROM t ",
		rows.insertSQL: "INSERT INTO t (id, avatar_url, ip_hash, sha256, maker_id, made_by, extras, target) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
		rows.updateSQL: "UPDATE t SET avatar_url = ?, ip_hash = ?, sha256 = ?, extras = ?, target = ? WHERE id = ?",
	} {
		if got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func TestARowIsStoredAlikeWhicheverRareColumnItHas(t *testing.T) {
	store := withAccount(t)
	for _, change := range []func(*Post){
		func(*Post) {}, func(p *Post) { p.Error = "no" }, func(p *Post) { p.Attempts = 2 }, func(p *Post) { p.TouchedByPerson = true },
		func(p *Post) { p.Steps = []Step{{Step: "one"}} }, func(p *Post) { p.Progress = []byte{1} },
	} {
		post := newPost(Scheduled)
		post.UnapprovedAgents = IDs{"agent"}
		change(post)
		mustWrite(t, store, func(tx *Tx) error { return tx.AddPost(post) })
		if got, err := store.Post(post.Scope(), post.ID); err != nil || !reflect.DeepEqual(&got, post) {
			t.Errorf("stored %+v, and read %+v: %v", post, got, err)
		}
	}
}

func TestAPutChangesAllButWhatIsFixed(t *testing.T) {
	store := openForTest(t)
	first := User{ID: "u", Name: "editor", Password: "a", CreatedAt: 1}
	second := User{ID: "u", Name: "other", Operator: true, Password: "b", LinkHash: "c", LinkExpiresAt: 3, CreatedAt: 2}
	for _, user := range []User{first, second} {
		if err := store.Write(func(tx *Tx) error { return Put(tx, user) }); err != nil {
			t.Fatal(err)
		}
	}
	want := User{ID: "u", Name: "editor", Password: "b", LinkHash: "c", LinkExpiresAt: 3, CreatedAt: 1}
	if got, err := Find[User](store.Reader, "u"); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

//go:build outside && linux

package shiptest

import (
	"archive/zip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"postern/internal/lib/video/videotest"
)

const s3Key, s3Secret = "bakery", "a/secret+with=signs"

var s3Env = []string{"AWS_ACCESS_KEY_ID=" + s3Key, "AWS_SECRET_ACCESS_KEY=" + s3Secret}

// startS3 serves a folder with one bucket, "safe", and returns the bucket's folder.
func startS3(t *testing.T, address string) string {
	t.Helper()
	root := t.TempDir()
	check(t, os.Mkdir(filepath.Join(root, "safe"), 0o700))
	start(t, command([]string{"HOME=" + t.TempDir()},
		filepath.Join(tools, "servers/bin/rclone"), "serve", "s3", root, "--addr", address, "--auth-key", s3Key+","+s3Secret))
	awaitPort(t, address)
	return filepath.Join(root, "safe")
}

func TestABackupInABucketOpensWithAgeAndPublishesOnce(t *testing.T) {
	t.Parallel()
	const address = "127.0.0.1:9001"
	bucket := startS3(t, address)
	identity := filepath.Join(t.TempDir(), "key.txt")
	output(t, command(nil, "age-keygen", "-o", identity))

	lost := newInstall(t)
	fake := lost.connect()
	went, waits := lost.draft("Rye"), lost.draft("Oat", "--media", lost.picture())
	lost.cli("settings", "set", "backup_recipient", strings.TrimSpace(output(t, command(nil, "age-keygen", "-y", identity))))
	lost.cli("settings", "set", "backup_keep", "1")
	const place = "safe/our shop+1?endpoint=http://" + address
	lost.cli("settings", "set", "backup_url", "s3://"+s3Key+":wrong@"+place)
	wantWords(t, lost.refusal("backup"), "403", "Check the key and its secret")
	lost.cli("settings", "set", "backup_url", "s3://"+s3Key+":"+s3Secret+"@"+place)
	serving := lost.serve()
	eventually(t, "serve has sent a backup", func() bool { return strings.Contains(lost.cli("audit", "list").Raw, "and read it back") })

	// With this the next is sent in three parts, and pushes the first out.
	video := filepath.Join(t.TempDir(), "long.mp4")
	content, err := io.ReadAll(videotest.MP4(1080, 1920, 10*time.Second, 70<<20))
	check(t, err)
	lost.cli("post", "Long", "--to", "practice", "--draft", "--media", write(t, video, string(content)))
	lost.cli("backup")
	sent, err := filepath.Glob(filepath.Join(bucket, "our shop+1", "*"))
	if err != nil || len(sent) != 1 {
		t.Fatalf("the bucket has %v: %v", sent, err)
	}

	opened := filepath.Join(t.TempDir(), "opened.zip")
	output(t, command(nil, "age", "--decrypt", "--identity", identity, "--output", opened, sent[0]))
	archive, err := zip.OpenReader(opened)
	check(t, err)
	defer archive.Close()
	if len(archive.File) != 5 {
		t.Errorf("the backup has %d entries, want the database, the key, the manifest and two files", len(archive.File))
	}

	lost.release(went)
	serving.stop()
	found := newInstall(t, s3Env...)
	wantWords(t, found.cli("restore", "s3://"+place, "--identity", identity).Raw, `"missing_media_files":0`)
	found.cli("resume")
	found.serve()
	found.release(went)
	found.release(waits)
	wantPublished(t, fake, "Rye", "Oat")

	// What age encrypts, Postern opens too.
	again := filepath.Join(t.TempDir(), "again.age")
	output(t, command(nil, "age", "--encrypt", "--identity", identity, "--output", again, lost.plainBackup()))
	newInstall(t).cli("restore", again, "--identity", identity)
}

func (i *install) plainBackup() string {
	i.t.Helper()
	file := filepath.Join(i.t.TempDir(), "backup.zip")
	i.cli("backup", file)
	return file
}

// litestream is the manual's recipe, for one database.
type litestream struct {
	t                *testing.T
	config, database string
}

func newLitestream(t *testing.T, dir, address string) litestream {
	recipe := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindStringSubmatch(read(t, repository+"/docs/backups.md"))[1]
	recipe = strings.NewReplacer("/var/lib/postern", dir, "https://storage.example", "http://"+address, "BUCKET", "safe").Replace(recipe)
	return litestream{t, write(t, filepath.Join(t.TempDir(), "litestream.yml"), recipe), filepath.Join(dir, "postern.db")}
}

func (l litestream) words(verb string, rest ...string) []string {
	return append([]string{filepath.Join(tools, "servers/bin/litestream"), verb, "-config", l.config}, rest...)
}

func (l litestream) start() *process { return start(l.t, command(s3Env, l.words("replicate")...)) }

// rebuild waits until the replica has a post, and returns a new folder that was made from it.
func (l litestream) rebuild(postID string) (rebuilt *install) {
	l.t.Helper()
	eventually(l.t, "the replica has the post", func() bool {
		rebuilt = newInstall(l.t)
		write(l.t, filepath.Join(rebuilt.dir, "secret.key"), read(l.t, filepath.Join(filepath.Dir(l.database), "secret.key")))
		restore := command(s3Env, l.words("restore", "-o", filepath.Join(rebuilt.dir, "postern.db"), l.database)...)
		return restore.Run() == nil && rebuilt.command("posts", "show", postID).Run() == nil
	})
	return rebuilt
}

func TestBesideLitestream(t *testing.T) {
	t.Parallel()
	const address = "127.0.0.1:9002"
	startS3(t, address)
	live := newInstall(t)
	fake := live.connect()
	early := live.plainBackup()
	replica := newLitestream(t, live.dir, address)
	replicating := replica.start()
	serving := live.serve()
	live.cli("workspaces", "create", "gone")
	replica.rebuild(live.draft("First"))

	live.cli("workspaces", "export", "gone", filepath.Join(t.TempDir(), "gone.zip"))
	live.cli("workspaces", "erase", "gone", "--yes")
	went, waits := live.draft("Rye"), live.draft("Oat")
	rebuilt := replica.rebuild(waits)
	// This goes out after the last write that the rebuilt folder has.
	live.release(went)
	serving.stop()

	rebuilt.serve()
	wantWords(t, output(t, rebuilt.command("doctor")), "paused because the data folder is a copy", "is private")
	rebuilt.cli("resume")
	rebuilt.release(went)
	rebuilt.release(waits)
	wantPublished(t, fake, "Rye", "Oat")

	wantWords(t, live.refusal("restore", early, "--force"), "Stop it, restore", fmt.Sprintf("litestream (process %d)", replicating.Process.Pid))
	replicating.stop()
	live.cli("restore", early, "--force")
	replica.start()
	// The restore keeps the post that went out, and not the draft.
	if later := replica.rebuild(live.draft("Spelt")).cli("posts", "list").Raw; strings.Contains(later, "Oat") || !strings.Contains(later, "Rye") {
		t.Errorf("the replica mixes the restored database with the replaced one: %s", later)
	}
}

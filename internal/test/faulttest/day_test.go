//go:build outside && linux

package faulttest

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"postern/internal/test/mediatest"
)

const (
	burstPosts = 1000
	importRows = 1000
)

func TestAWholeDaysWorkAtOnce(t *testing.T) {
	i := newInstall(t, t.TempDir())
	i.program = underMemoryCap()
	accounts := i.connect(i.cli, i.server, sized(3, 25))
	small, large := phonePhoto(t, 4032, 3024), phonePhoto(t, 8064, 6048)
	photos := append([]string{large}, slices.Repeat([]string{small}, sized(5, 49))...)
	sheet, rows := i.plan(small, large)

	serve := i.serve()
	memory := watchMemory(t)
	memory.add("serve", serve.process)
	i.cli("pause")
	texts := queueBurst(t, serve, accounts)

	// The photos come last, so that there is no time to fit them ahead.
	posts := uploadPhotos(t, serve, accounts, photos)
	texts = append(texts, postAll(t, serve, posts)...)
	out, begun := t.TempDir(), time.Now()
	commands := map[string]process{
		"import": i.start("posts", "import", sheet, "--to", accounts[0].id),
		"export": i.start("posts", "export", filepath.Join(out, "posts.csv")),
		"backup": i.start("backup", filepath.Join(out, "backup.zip")),
	}
	for name, command := range commands {
		memory.add(name, command)
	}
	i.cli("resume")
	for name, command := range commands {
		if err := command.finish(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	i.awaitEmptyQueue()
	took := time.Since(begun).Round(100 * time.Millisecond)
	if peak := memory.stop(); peak > memoryCapMiB {
		t.Errorf("the peaks add up to %d MiB, which is over %d", peak, memoryCapMiB)
	}

	count := i.judge(t, i.dir, append(texts, rows...))
	if want := (tally{posted: len(texts), scheduled: importRows}); count != want || int(i.photos.Load()) != len(photos) {
		t.Errorf("got %+v and %d photos, want %+v and %d", count, i.photos.Load(), want, len(photos))
	}
	exported := string(mediatest.Read(t, filepath.Join(out, "posts.csv")))
	restored := filepath.Join(out, "restored")
	i.cli("--data", restored, "restore", filepath.Join(out, "backup.zip"))
	inExport, inBackup := strings.Count(exported, "Burst "), number(t, restored, `SELECT count(*) FROM posts WHERE text LIKE 'Burst %'`)
	if inExport != len(texts) || inBackup != len(texts) {
		t.Errorf("of %d posts, the export has %d and the backup %d", len(texts), inExport, inBackup)
	}
	t.Logf("%d posts to %d accounts, %d of them with a photo, and %d imported rows, in %v", len(texts), len(accounts), len(photos), len(rows), took)
}

// phonePhoto makes a JPEG as a phone stores it: 4:2:0, sideways, and with enough grain to weigh as much.
func phonePhoto(t *testing.T, width, height int) (path string) {
	photo, dice := image.NewYCbCr(image.Rect(0, 0, width, height), image.YCbCrSubsampleRatio420), random(2)
	for _, plane := range [][]byte{photo.Y, photo.Cb, photo.Cr} {
		for at := range plane {
			plane[at] = byte(96 + at*64/len(plane))
		}
	}
	for at := range photo.Y {
		photo.Y[at] += byte(dice.Uint32() % 16)
	}
	var content bytes.Buffer
	check(t, jpeg.Encode(&content, photo, &jpeg.Options{Quality: 90}))
	path = mediatest.Write(t, "photo.jpg", content.Bytes())
	mediatest.Run(t, "exiftool", "-q", "-overwrite_original", "-EXIF:Orientation#=6", path)
	t.Logf("a photo of %d megapixels has %.1f MB", width*height/1e6, float64(content.Len())/1e6)
	return path
}

// plan writes a sheet of posts for the coming weeks, whose first rows have the photos.
func (i *install) plan(photos ...string) (path string, texts []string) {
	sheet := bytes.NewBufferString("text,time,media\n")
	for row := range importRows {
		media := ""
		if row < len(photos) {
			media = listen(i.t, http.FileServer(http.Dir(filepath.Dir(photos[row])))) + "/" + filepath.Base(photos[row])
		}
		texts = append(texts, fmt.Sprint("Planned ", row))
		fmt.Fprintf(sheet, "%s,%s,%s\n", texts[row], time.Now().Add(time.Duration(48+row)*time.Hour).Format(time.RFC3339), media)
	}
	return i.file(sheet), texts
}

func queueBurst(t *testing.T, serve serving, accounts []account) (texts []string) {
	var posts []args
	for n := range burstPosts {
		posts = append(posts, accounts[n%len(accounts)].post(fmt.Sprint("Burst ", n)))
	}
	return postAll(t, serve, posts)
}

// uploadPhotos returns a post for each photo. The first goes to Bluesky, which takes the most pixels.
func uploadPhotos(t *testing.T, serve serving, accounts []account, photos []string) (posts []args) {
	accounts = slices.DeleteFunc(slices.Clone(accounts), func(a account) bool { return a.network == "discord" })
	for n, path := range photos {
		content := mediatest.Read(t, path)
		stored, err := serve.upload("image/jpeg", len(content), bytes.NewReader(content))
		check(t, err)
		photo := args{"post_type": "image", "media_storage_path": gjson.Get(stored, "storage_path").Str}
		posts = append(posts, accounts[n%len(accounts)].post(fmt.Sprint("Burst photo ", n)).With(photo))
	}
	return posts
}

func postAll(t *testing.T, serve serving, posts []args) (texts []string) {
	for _, post := range posts {
		_, err := call(serve, "post_now", post)
		check(t, err)
		texts = append(texts, post["description"].(string))
	}
	return texts
}

package web_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"mime/multipart"
	"net/http"
	"testing"
)

func (b *browser) postSheet(text string, fields ...string) page {
	var body bytes.Buffer
	parts := multipart.NewWriter(&body)
	for i := 0; i < len(fields); i += 2 {
		_ = parts.WriteField(fields[i], fields[i+1])
	}
	if text != "" {
		file, _ := parts.CreateFormFile("file", "march.csv")
		_, _ = file.Write([]byte(text))
	}
	_ = parts.Close()
	return b.follow(b.send(http.MethodPost, "/w/default/import", &body, "Content-Type", parts.FormDataContentType()))
}

func TestAnImportIsPreviewedFirst(t *testing.T) {
	s := newSite(t)
	b := s.operator()
	b.get("/w/default/import").is(http.StatusOK, "Preview")
	asked := b.postSheet("Date,Text\n03/04/2099 09:00,<b>rye</b>").is(http.StatusBadRequest, "Choose the order of dates")
	fields := []string{"carried", asked.find(`name="carried" value="([^"]+)"`), "order", "dmy", "timezone", "UTC"}
	preview := b.postSheet("", fields...).is(http.StatusOK, "This is a preview", "Would be scheduled", "3 Apr 2099, 09:00", "<b>rye</b>", "as you sent it earlier")
	fields = append(fields, "do", "import", "previewed", preview.find(`name="previewed" value="(\w+)"`))
	b.postSheet("Date,Text\n03/04/2099 09:00,unseen", fields...).is(http.StatusOK, "not those of the last preview", "unseen")
	if len(s.allPosts()) != 0 {
		t.Error("a post was stored that had not been previewed")
	}
	b.postSheet("", fields...).is(http.StatusOK, "Imported 1")
	b.postSheet("", fields[:6]...).is(http.StatusOK, "Already there: Scheduled", "3 Apr 2099, 09:00")
	b.postSheet("", "carried", fields[1], "order", "mdy", "timezone", "UTC").is(http.StatusOK, "now gives another time", "on the Posts page")
	b.postSheet("Text,Image\na,oat.jpg").is(http.StatusOK, "Nothing was imported", "Row 2", "no web address")
	b.get("/w/default/export.csv").is(http.StatusOK, "2099-04-03T09:00:00Z,scheduled,practice,practice,<b>rye</b>")

	const foreign = "Wann,Was\n2099-05-01,Rye"
	b.postSheet(foreign).is(http.StatusBadRequest, `name="column:Was"`, "Say under Columns")
	b.postSheet(foreign, "column:Wann", "Date", "column:Was", "Text", "time", "9am", "timezone", "UTC").is(http.StatusOK, "1 May 2099, 09:00")
}

func TestTheExportHasThePhotosThatItNames(t *testing.T) {
	s := newSite(t)
	agent := s.Agent()
	agent.Call("post_now", agent.PostOf(s.Practice(), "practice", "image", "Rye"))
	body := s.operator().get("/w/default/export.zip").is(http.StatusOK).Body.Bytes()
	archive, err := zip.NewReader(bytes.NewReader(body), int64(len(body)))
	if err != nil || len(archive.File) != 2 {
		t.Fatalf("%v, %v", archive, err)
	}
	text, _ := fs.ReadFile(archive, "posts.csv")
	s.Contains(string(text), "Rye,"+archive.File[1].Name)
}

package bluesky

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"postern/internal/lib/fault"
	"postern/internal/lib/picture"
	"postern/platforms"
)

// card is a link's preview. Bluesky shows none unless the post carries it.
type card struct {
	URI         string `json:"uri"`
	Title       string `json:"title"`
	Description string `json:"description"`
	Thumb       blob   `json:"thumb,omitempty"`
}

// What a stranger's site can cost.
const (
	fetchTimeout     = 8 * time.Second
	maxPageBytes     = 1 << 20
	maxPictureBytes  = 16 << 20
	maxPicturePixels = 40_000_000
)

var thumbLimits = picture.Limits{Types: []string{platforms.JPEG}, MaxBytes: 1_000_000, MaxWidth: 2000, MaxHeight: 2000}

// embedCard previews the first link. Whatever fails, the post goes out with as much of a card as there is.
func embedCard(ctx context.Context, job *platforms.Job, facets []facet) (*embed, error) {
	for _, f := range facets {
		if link := f.Features[0].URI; link != "" {
			return platforms.Step(job, "make link card", func() (*embed, error) {
				return makeCard(ctx, job.Actor, link), ctx.Err()
			})
		}
	}
	return nil, nil
}

func makeCard(ctx context.Context, s *platforms.Actor, link string) *embed {
	page, contentType := fetch(ctx, s, link, "text/html", maxPageBytes)
	if !strings.Contains(contentType, "html") {
		return nil
	}
	found := readPreview(bytes.NewReader(page))
	if !utf8.ValidString(found.title + found.description) {
		encoding, _, _ := charset.DetermineEncoding(page, contentType)
		found = readPreview(encoding.NewDecoder().Reader(bytes.NewReader(page)))
	}
	if found.title == "" {
		return nil
	}
	return &embed{Type: "app.bsky.embed.external", External: &card{
		URI: link, Title: found.title, Description: found.description, Thumb: uploadThumb(ctx, s, link, found.picture),
	}}
}

// uploadThumb returns nil if there is no picture to be had.
func uploadThumb(ctx context.Context, s *platforms.Actor, link, reference string) blob {
	address, err := url.Parse(link)
	if err == nil {
		address, err = address.Parse(reference)
	}
	if err != nil || reference == "" {
		return nil
	}
	data, _ := fetch(ctx, s, address.String(), "image/jpeg,image/png,image/webp", maxPictureBytes)
	if info, err := picture.Inspect(bytes.NewReader(data)); err != nil || info.Width*info.Height > maxPicturePixels {
		return nil
	}
	thumb, err := picture.Fit(bytes.NewReader(data), thumbLimits)
	if err != nil {
		return nil
	}
	uploaded, _ := uploadBlob(ctx, s,
		platforms.Bytes(thumb.Type, io.NewSectionReader(bytes.NewReader(thumb.Data), 0, int64(len(thumb.Data)))))
	return uploaded
}

// fetch returns as much of a body as comes within the limits, and nothing for a status other than 200.
func fetch(ctx context.Context, s *platforms.Actor, address, accept string, limit int64) (body []byte, contentType string) {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, ""
	}
	request.Header = http.Header{"User-Agent": {"Postern (link preview)"}, "Accept": {accept}}
	response, err := s.Web.Do(request)
	if err != nil {
		return nil, ""
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, ""
	}
	body, _ = io.ReadAll(io.LimitReader(response.Body, limit))
	return body, strings.ToLower(response.Header.Get("Content-Type"))
}

type preview struct{ title, description, picture string }

// readPreview prefers a page's Open Graph tags, then its Twitter tags, then its own title.
func readPreview(page io.Reader) preview {
	tags := map[string]string{}
	note := func(name, value string) { tags[name] = cmp.Or(tags[name], strings.Join(strings.Fields(value), " ")) }
	for tokens := html.NewTokenizer(page); tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); {
		case token.Type == html.StartTagToken && token.Data == "title" && tokens.Next() == html.TextToken:
			note("title", string(tokens.Text()))
		case token.Data == "meta":
			var name, content string
			for _, attribute := range token.Attr {
				switch attribute.Key {
				case "property", "name":
					name = cmp.Or(name, strings.ToLower(attribute.Val))
				case "content":
					content = attribute.Val
				}
			}
			note(name, content)
		}
	}
	first := func(name string) string { return cmp.Or(tags["og:"+name], tags["twitter:"+name], tags[name]) }
	const longest = 300
	return preview{fault.Clip(first("title"), longest), fault.Clip(first("description"), longest), first("image")}
}

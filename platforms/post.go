package platforms

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"postern/internal/lib/field"
	"postern/internal/lib/phrase"
)

// Post is what is to be published.
type Post struct {
	Title string
	// Parts is the post itself, then the further parts of its thread.
	Parts        []Part
	FirstComment string
	Options      Options
	Placement
}

// Placement puts a post somewhere other than its account's feed. The ids are the network's.
// X takes a reply and a quote, and Facebook an unpublished post.
type Placement struct {
	ReplyTo, Quote string
	// Unpublished keeps it from a Page's visitors.
	Unpublished bool
}

// Texts yields the text of each part, and then the first comment.
func (p Post) Texts(yield func(phrase.Field, string) bool) {
	for i, part := range p.Parts {
		if !yield(field.Text(i), part.Text) {
			return
		}
	}
	yield(field.FirstComment, p.FirstComment)
}

// Files yields the files of every part.
func (p Post) Files(yield func(phrase.Field, Media) bool) {
	for i, part := range p.Parts {
		for j, media := range part.Media {
			if !yield(field.File(i, j), media) {
				return
			}
		}
	}
}

// Part is one message.
type Part struct {
	Text  string
	Media []Media
}

// Media is a stored file, as it looks when upright. What the file does not state is zero.
type Media struct {
	// File is its place on disk. Media that Postern never sees has a URL instead, from which the network pulls it.
	File, URL     string
	Type          string
	Size          int64
	Width, Height int
	Animated      bool
	Duration      time.Duration
	FrameRate     float64
	// Codec is h264, hevc, vp8, vp9 or av1; AudioCodec is aac, opus, vorbis or mp3. Others keep the container's name.
	Codec, AudioCodec string
	Alt               string
}

// IsVideo tells a video from an image.
func (m Media) IsVideo() bool { return strings.HasPrefix(m.Type, "video/") }

// HasVideo reports whether any of the part's media is a video.
func (p Part) HasVideo() bool { return slices.ContainsFunc(p.Media, Media.IsVideo) }

// Options are a post's settings for its network, by Option.Name.
type Options map[string]json.RawMessage

// OptionsOf decodes options into the network's own struct. A value of the
// wrong type, which CheckOptions refuses, is left zero.
func OptionsOf[T any](options Options) T {
	var decoded T
	if len(options) > 0 {
		_ = json.Unmarshal(MustJSON(options), &decoded)
	}
	return decoded
}

// With returns a copy of the options with one more.
func (o Options) With(name string, value any) Options {
	with := Options{}
	maps.Copy(with, o)
	with[name] = MustJSON(value)
	return with
}

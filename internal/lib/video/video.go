// Package video reads a video's facts from its container, without decoding it.
package video

import (
	"cmp"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"time"

	"postern/internal/lib/fault"
)

// Info describes a video as it is shown. A fact that the file does not state is zero.
type Info struct {
	Width, Height int
	Duration      time.Duration
	FrameRate     float64
	// Codec is h264, hevc, vp8, vp9 or av1, else the container's own name for it.
	Codec string
	// AudioCodec is aac, opus, vorbis or mp3, else the container's own name; "" with no sound.
	AudioCodec string
}

// Inspect reads an MP4, QuickTime or WebM file. It returns a fault for a file
// that is damaged or has no video track.
func Inspect(file io.ReadSeeker, mimeType string) (Info, error) {
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return Info{}, err
	}
	r := reader{file: file, format: mp4Format}
	if mimeType == "video/webm" {
		r.format = webmFormat
	}
	top := values{}
	err = r.walk("", byteRange{0, size}, top)
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), err == nil && !top.has(r.media):
		return Info{}, errDamaged
	case err != nil:
		return Info{}, err
	}
	return r.describe(top, r.tracks)
}

var (
	errDamaged = fault.New(fault.Invalid, "The video is damaged or incomplete. Export or download it again.")
	errNoVideo = fault.New(fault.Invalid, "The file has no video track. Attach a video with a picture.")
)

// format describes a container. Both kinds are trees of boxes, which WebM calls elements.
type format struct {
	// header finds the name and content of the first box inside a range, given its first bytes.
	// It leaves the name empty if the rest of the range is to be passed over.
	header func(parent string, head []byte, inside byteRange) (name string, content byteRange, err error)
	// children names the boxes of interest in each box, and so bounds the depth.
	children map[string][]string
	// track and media are the names of a track's box and of one that holds frames.
	track, media string
	// endsAtMedia is set where nothing of interest follows the first frames.
	endsAtMedia bool
	describe    func(top values, tracks []values) (Info, error)
}

// values holds the start of each box of interest, by name.
type values map[string][]byte

func (v values) has(name string) bool { return v[name] != nil }

const (
	// maxReads bounds the time spent on a file made of tiny boxes. An hour with a fragment for each frame needs fewer.
	maxReads       = 500_000
	maxTracks      = 1000
	maxHeaderBytes = 16
	maxValueBytes  = 264
)

// byteRange is where the content of a box lies in the file.
type byteRange struct{ start, end int64 }

type reader struct {
	format
	file   io.ReadSeeker
	reads  int
	tracks []values
}

// walk gathers the boxes inside a box. Each track gets values of its own.
func (r *reader) walk(parent string, inside byteRange, found values) error {
	for inside.start < inside.end {
		if r.endsAtMedia && found.has(r.media) {
			return nil
		}
		head, err := r.head(inside, maxHeaderBytes)
		if err != nil {
			return err
		}
		name, content, err := r.header(parent, head, inside)
		if err != nil || name == "" {
			return err
		}
		inside.start = content.end
		switch {
		case !slices.Contains(r.children[parent], name):
		case name == r.track && len(r.tracks) == maxTracks:
		case name == r.track:
			track := values{}
			r.tracks = append(r.tracks, track)
			err = r.walk(name, content, track)
		case name == r.media:
			found[name] = []byte{}
		case r.children[name] != nil:
			found[name] = []byte{}
			err = r.walk(name, content, found)
		default:
			found[name], err = r.head(content, maxValueBytes)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// head returns up to n bytes from the start of a range. Nothing else reads the
// file, so a length that the file states never decides an allocation.
func (r *reader) head(of byteRange, n int64) ([]byte, error) {
	r.reads++
	if r.reads > maxReads {
		return nil, errDamaged
	}
	if _, err := r.file.Seek(of.start, io.SeekStart); err != nil {
		return nil, err
	}
	data := make([]byte, min(n, of.end-of.start))
	_, err := io.ReadFull(r.file, data)
	return data, err
}

// first returns the first track that passes the test, or nil.
func first(tracks []values, test func(values) bool) values {
	if at := slices.IndexFunc(tracks, test); at >= 0 {
		return tracks[at]
	}
	return nil
}

func bigEndian(data []byte) (value uint64) {
	for _, b := range data {
		value = value<<8 | uint64(b)
	}
	return value
}

// duration is zero for a number of seconds that makes no sense, and at most a year.
func duration(seconds float64) time.Duration {
	const year = 365 * 24 * 60 * 60
	if math.IsNaN(seconds) || math.IsInf(seconds, 0) || seconds < 0 {
		return 0
	}
	return time.Duration(min(seconds, year) * float64(time.Second)).Round(time.Millisecond)
}

// codecs maps MP4's sample entries and Matroska's codec ids to their usual names.
var codecs = map[string]string{
	"avc1": "h264", "avc3": "h264", "V_MPEG4/ISO/AVC": "h264",
	"hvc1": "hevc", "hev1": "hevc", "dvh1": "hevc", "dvhe": "hevc", "V_MPEGH/ISO/HEVC": "hevc",
	"vp08": "vp8", "V_VP8": "vp8",
	"vp09": "vp9", "V_VP9": "vp9",
	"av01": "av1", "V_AV1": "av1",
	"mp4a": "aac", "A_AAC": "aac",
	"Opus": "opus", "A_OPUS": "opus",
	"A_VORBIS": "vorbis",
	".mp3":     "mp3", "A_MPEG/L3": "mp3",
}

// codecName is never empty, and is printable whatever the file holds.
func codecName(own []byte) string {
	name := regexp.MustCompile(`[^!-~]`).ReplaceAllString(string(own), "")
	return cmp.Or(codecs[name], fault.Clip(name, 32), "unknown")
}

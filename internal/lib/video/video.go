// Package video reads a video's facts from its container, without decoding it.
package video

import (
	"cmp"
	"errors"
	"io"
	"math"
	"regexp"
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
	inspect := inspectMP4
	if mimeType == "video/webm" {
		inspect = inspectWebM
	}
	info, err := inspect(&reader{file: file}, byteRange{0, size})
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return Info{}, errDamaged
	case err != nil:
		return Info{}, err
	case info.Codec == "":
		return Info{}, fault.New(fault.Invalid, "The file has no video track. Attach a video with a picture.")
	}
	return info, nil
}

var errDamaged = fault.New(fault.Invalid, "The video is damaged or incomplete. Export or download it again.")

// maxParts bounds the time spent on a file made of tiny boxes. An hour with a fragment for each frame has fewer.
const maxParts = 500_000

// byteRange is where the content of a box or element lies in the file.
type byteRange struct{ start, end int64 }

type reader struct {
	file  io.ReadSeeker
	parts int
}

// head returns up to n bytes from the start of s. Nothing else reads the
// file, so a length that the file states never decides an allocation.
func (r *reader) head(s byteRange, n int64) ([]byte, error) {
	r.parts++
	if r.parts > maxParts || s.start > s.end {
		return nil, errDamaged
	}
	if _, err := r.file.Seek(s.start, io.SeekStart); err != nil {
		return nil, err
	}
	data := make([]byte, min(n, s.end-s.start))
	_, err := io.ReadFull(r.file, data)
	return data, err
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
	return cmp.Or(codecs[name], name, "unknown")
}

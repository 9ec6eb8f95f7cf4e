package video

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"
)

// Matroska's element ids, from RFC 9559.
const (
	idSegment, idCluster                = "\x18\x53\x80\x67", "\x1f\x43\xb6\x75"
	idInfo, idTimeScale, idDuration     = "\x15\x49\xa9\x66", "\x2a\xd7\xb1", "\x44\x89"
	idTracks, idTrack, idTrackType      = "\x16\x54\xae\x6b", "\xae", "\x83"
	idCodec, idFrameTime, idVideo       = "\x86", "\x23\xe3\x83", "\xe0"
	idPixelWidth, idPixelHeight         = "\xb0", "\xba"
	idDisplayWidth, idDisplayHeight     = "\x54\xb0", "\x54\xba"
	idProjection, idRoll                = "\x76\x70", "\x76\x75"
	videoTrackType, audioTrackType      = 1, 2
	defaultTimeScale, nanosecondsPerSec = 1e6, 1e9
)

var webmFormat = format{
	header: webmHeader, describe: describeWebM, track: idTrack, media: idCluster, endsAtMedia: true,
	children: map[string][]string{
		"":           {idSegment},
		idSegment:    {idInfo, idTracks, idCluster},
		idInfo:       {idTimeScale, idDuration},
		idTracks:     {idTrack},
		idTrack:      {idTrackType, idCodec, idFrameTime, idVideo},
		idVideo:      {idPixelWidth, idPixelHeight, idDisplayWidth, idDisplayHeight, idProjection},
		idProjection: {idRoll},
	},
}

func describeWebM(top values, tracks []values) (Info, error) {
	video := first(tracks, func(track values) bool { return track.whole(idTrackType) == videoTrackType })
	audio := first(tracks, func(track values) bool { return track.whole(idTrackType) == audioTrackType })
	if video == nil {
		return Info{}, errNoVideo
	}
	width, height := video.whole(idPixelWidth), video.whole(idPixelHeight)
	// The display size may be in any unit, so only its shape is used.
	if across, down := video.whole(idDisplayWidth), video.whole(idDisplayHeight); across > 0 && down > 0 {
		width = math.Round(height * across / down)
	}
	info := Info{
		Width: int(min(width, math.MaxUint16)), Height: int(min(height, math.MaxUint16)), Codec: codecName(video[idCodec]),
		Duration: duration(top.real(idDuration) * cmp.Or(top.whole(idTimeScale), defaultTimeScale) / nanosecondsPerSec),
	}
	if math.Abs(video.real(idRoll)) == 90 {
		info.Width, info.Height = info.Height, info.Width
	}
	if frameTime := video.whole(idFrameTime); frameTime > 0 {
		info.FrameRate = nanosecondsPerSec / frameTime
	}
	if audio != nil {
		info.AudioCodec = codecName(audio[idCodec])
	}
	return info, nil
}

func webmHeader(_ string, head []byte, inside byteRange) (id string, content byteRange, err error) {
	idLength := vintLength(head)
	sizeLength := vintLength(head[idLength:])
	if idLength == 0 || sizeLength == 0 {
		return "", content, errDamaged
	}
	content = byteRange{inside.start + int64(idLength+sizeLength), inside.end}
	// A size of all ones is unknown: a recorder that streams cannot go back to fill it in.
	allOnes := uint64(1)<<(7*sizeLength) - 1
	if size := bigEndian(head[idLength:idLength+sizeLength]) & allOnes; size != allOnes {
		content.end = content.start + int64(size) //nolint:gosec // at most 56 bits
	}
	if content.end > inside.end {
		return "", content, errDamaged
	}
	return string(head[:idLength]), content, nil
}

// vintLength is the length in bytes of a number, which its leading zero bits give. It is 0 for bad data.
func vintLength(data []byte) int {
	if len(data) == 0 || bits.LeadingZeros8(data[0]) >= min(8, len(data)) {
		return 0
	}
	return bits.LeadingZeros8(data[0]) + 1
}

func (v values) whole(id string) float64 { return float64(bigEndian(v[id])) }

func (v values) real(id string) float64 {
	if data := v[id]; len(data) == 4 {
		return float64(math.Float32frombits(binary.BigEndian.Uint32(data)))
	}
	return math.Float64frombits(bigEndian(v[id]))
}

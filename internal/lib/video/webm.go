package video

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"
)

// Matroska's element ids, from RFC 9559.
const (
	idSegment, idCluster                = 0x18538067, 0x1f43b675
	idInfo, idTimeScale, idDuration     = 0x1549a966, 0x2ad7b1, 0x4489
	idTracks, idTrack, idTrackType      = 0x1654ae6b, 0xae, 0x83
	idCodec, idFrameTime, idVideo       = 0x86, 0x23e383, 0xe0
	idPixelWidth, idPixelHeight         = 0xb0, 0xba
	idDisplayWidth, idDisplayHeight     = 0x54b0, 0x54ba
	idProjection, idRoll                = 0x7670, 0x7675
	videoTrackType, audioTrackType      = 1, 2
	defaultTimeScale, nanosecondsPerSec = 1e6, 1e9
)

// parents says where each element of interest belongs, which also bounds the depth.
var parents = map[uint64]uint64{
	idSegment: 0, idInfo: idSegment, idTracks: idSegment, idCluster: idSegment,
	idTimeScale: idInfo, idDuration: idInfo, idTrack: idTracks,
	idTrackType: idTrack, idCodec: idTrack, idFrameTime: idTrack, idVideo: idTrack,
	idPixelWidth: idVideo, idPixelHeight: idVideo, idDisplayWidth: idVideo, idDisplayHeight: idVideo,
	idProjection: idVideo, idRoll: idProjection,
}

// values holds the content of elements by id.
type values map[uint64][]byte

// segment gathers what the elements before a WebM file's first cluster say.
type segment struct {
	*reader
	info, video, audio values
	hasMedia           bool
}

func inspectWebM(r *reader, file byteRange) (Info, error) {
	s := segment{reader: r, info: values{}}
	if err := s.walk(0, file, s.info); err != nil {
		return Info{}, err
	}
	if !s.hasMedia {
		return Info{}, errDamaged
	}
	if s.video == nil {
		return Info{}, nil
	}
	width, height := s.video.whole(idPixelWidth), s.video.whole(idPixelHeight)
	// The display size may be in any unit, so only its shape is used.
	if across, down := s.video.whole(idDisplayWidth), s.video.whole(idDisplayHeight); across > 0 && down > 0 {
		width = math.Round(height * across / down)
	}
	info := Info{
		Width: int(min(width, math.MaxUint16)), Height: int(min(height, math.MaxUint16)), Codec: codecName(s.video[idCodec]),
		Duration: duration(s.info.real(idDuration) * cmp.Or(s.info.whole(idTimeScale), defaultTimeScale) / nanosecondsPerSec),
	}
	if math.Abs(s.video.real(idRoll)) == 90 {
		info.Width, info.Height = info.Height, info.Width
	}
	if frameTime := s.video.whole(idFrameTime); frameTime > 0 {
		info.FrameRate = nanosecondsPerSec / frameTime
	}
	if s.audio != nil {
		info.AudioCodec = codecName(s.audio[idCodec])
	}
	return info, nil
}

func (s *segment) walk(parent uint64, inside byteRange, found values) error {
	for inside.start < inside.end && !s.hasMedia {
		id, content, err := s.element(inside)
		if err != nil {
			return err
		}
		inside.start = content.end
		if home, known := parents[id]; !known || home != parent {
			continue
		}
		switch id {
		case idCluster:
			s.hasMedia = true
		case idSegment, idInfo, idTracks, idVideo, idProjection:
			err = s.walk(id, content, found)
		case idTrack:
			track := values{}
			err = s.walk(id, content, track)
			if kind := track.whole(idTrackType); kind == videoTrackType && s.video == nil {
				s.video = track
			} else if kind == audioTrackType && s.audio == nil {
				s.audio = track
			}
		default:
			found[id], err = s.head(content, 32)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// element reads the header of the first element inside a byteRange.
func (s *segment) element(inside byteRange) (id uint64, content byteRange, err error) {
	head, err := s.head(inside, 16)
	if err != nil {
		return 0, byteRange{}, err
	}
	id, idLength := vint(head)
	size, sizeLength := vint(head[idLength:])
	if idLength == 0 || sizeLength == 0 {
		return 0, byteRange{}, errDamaged
	}
	content = byteRange{inside.start + int64(idLength+sizeLength), inside.end}
	// A size of all ones is unknown: a recorder that streams cannot go back to fill it in.
	if allOnes := uint64(1)<<(7*sizeLength) - 1; size&allOnes != allOnes {
		content.end = content.start + int64(size&allOnes) //nolint:gosec // at most 56 bits
	}
	if content.end > inside.end {
		return 0, byteRange{}, errDamaged
	}
	return id, content, nil
}

// vint reads a number whose leading zero bits give its length in bytes. The length is 0 for bad data.
func vint(data []byte) (value uint64, length int) {
	if len(data) == 0 {
		return 0, 0
	}
	if length = bits.LeadingZeros8(data[0]) + 1; length > min(8, len(data)) {
		return 0, 0
	}
	return bigEndian(data[:length]), length
}

func bigEndian(data []byte) (value uint64) {
	for _, b := range data {
		value = value<<8 | uint64(b)
	}
	return value
}

func (v values) whole(id uint64) float64 { return float64(bigEndian(v[id])) }

func (v values) real(id uint64) float64 {
	if data := v[id]; len(data) == 4 {
		return float64(math.Float32frombits(binary.BigEndian.Uint32(data)))
	}
	return math.Float64frombits(bigEndian(v[id]))
}

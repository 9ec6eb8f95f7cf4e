package video

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"

	"github.com/abema/go-mp4"
)

// movie gathers what the boxes of an MP4 or QuickTime file say.
type movie struct {
	*reader
	header               mp4.Mvhd
	fragments            mp4.Mehd
	fragmented, hasMedia bool
	track, video, audio  track
}

type track struct {
	header  mp4.Tkhd
	media   mp4.Mdhd
	handler string
	// entry is the start of the first sample description, from its size on.
	entry   []byte
	samples uint32
}

// Offsets in a sample description.
const entryType, entryWidth, entryHeight = 4, 32, 34

func inspectMP4(r *reader, file byteRange) (Info, error) {
	m := movie{reader: r}
	if err := m.walk("", file); err != nil {
		return Info{}, err
	}
	if m.header.Timescale == 0 || !m.hasMedia {
		return Info{}, errDamaged
	}
	video := m.video
	if len(video.entry) < entryHeight+2 {
		return Info{}, nil
	}
	info := Info{
		// The track's size is the one shown, which differs from the coded one if pixels are not square.
		Width:  cmp.Or(int(math.Round(video.header.GetWidth())), int(binary.BigEndian.Uint16(video.entry[entryWidth:]))),
		Height: cmp.Or(int(math.Round(video.header.GetHeight())), int(binary.BigEndian.Uint16(video.entry[entryHeight:]))),
		Codec:  video.codec(), AudioCodec: m.audio.codec(),
	}
	if turnsSideways(video.header.Matrix) != turnsSideways(m.header.Matrix) {
		info.Width, info.Height = info.Height, info.Width
	}
	if m.fragmented { // the other headers cover only what comes before the fragments
		info.Duration = duration(seconds(m.fragments.GetFragmentDuration(), m.header.Timescale))
		return info, nil
	}
	length := seconds(video.media.GetDuration(), video.media.Timescale)
	info.Duration = duration(cmp.Or(seconds(m.header.GetDuration(), m.header.Timescale), length))
	if length > 0 {
		info.FrameRate = float64(video.samples) / length
	}
	return info, nil
}

// walk visits the boxes inside a box. The library's own walk is not used, since it loads tables whole.
func (m *movie) walk(path string, inside byteRange) error {
	for inside.end-inside.start >= mp4.SmallHeaderSize {
		head, err := m.head(inside, mp4.LargeHeaderSize)
		if err != nil {
			return err
		}
		name, left := string(head[4:8]), inside.end-inside.start
		box, err := mp4.ReadBoxInfo(bytes.NewReader(head))
		if err != nil {
			return errDamaged
		}
		size, headerSize := int64(box.Size), int64(box.HeaderSize) //nolint:gosec // an overflow is negative, and refused below
		if box.ExtendToEOF {
			size = left
		}
		if size < headerSize || size > left {
			if path == "" && name != "moov" && name != "moof" && name != "mdat" {
				return nil // some cameras append bytes of their own
			}
			return errDamaged
		}
		if err := m.visit(path+"/"+name, byteRange{inside.start + headerSize, inside.start + size}); err != nil {
			return err
		}
		inside.start += size
	}
	return nil
}

func (m *movie) visit(path string, content byteRange) error {
	switch path {
	case "/mdat":
		m.hasMedia = true
	case "/moov/mvex":
		m.fragmented = true
		return m.walk(path, content)
	case "/moov", "/moov/trak/mdia", "/moov/trak/mdia/minf", "/moov/trak/mdia/minf/stbl":
		return m.walk(path, content)
	case "/moov/trak":
		m.track = track{}
		err := m.walk(path, content)
		if m.track.handler == "vide" && m.video.handler == "" {
			m.video = m.track
		} else if m.track.handler == "soun" && m.audio.handler == "" {
			m.audio = m.track
		}
		return err
	case "/moov/mvhd":
		return m.decode(content, &m.header)
	case "/moov/mvex/mehd":
		return m.decode(content, &m.fragments)
	case "/moov/trak/tkhd":
		return m.decode(content, &m.track.header)
	case "/moov/trak/mdia/mdhd":
		return m.decode(content, &m.track.media)
	case "/moov/trak/mdia/hdlr":
		kind, err := m.field(content, 8, 4)
		m.track.handler = string(kind)
		return err
	case "/moov/trak/mdia/minf/stbl/stsd":
		entry, err := m.field(content, 8, 256)
		m.track.entry = entry
		return err
	case "/moov/trak/mdia/minf/stbl/stsz", "/moov/trak/mdia/minf/stbl/stz2":
		count, err := m.field(content, 8, 4)
		if len(count) == 4 {
			m.track.samples = binary.BigEndian.Uint32(count)
		}
		return err
	}
	return nil
}

// field returns up to n bytes at an offset in a box that may be long.
func (m *movie) field(content byteRange, offset, n int64) ([]byte, error) {
	return m.head(byteRange{content.start + offset, content.end}, n)
}

// decode reads a header box, none of which is longer than 128 bytes.
func (m *movie) decode(content byteRange, box mp4.IBox) error {
	data, err := m.head(content, 128)
	if err != nil {
		return err
	}
	if _, err := mp4.Unmarshal(bytes.NewReader(data), uint64(len(data)), box, mp4.Context{}); err != nil {
		return errDamaged
	}
	return nil
}

func (t track) codec() string {
	if len(t.entry) < entryType+4 {
		return ""
	}
	name := codecName(t.entry[entryType : entryType+4])
	if name != "aac" {
		return name
	}
	// An mp4a entry may hold other sound. The object type, in its second descriptor, says which.
	_, descriptors, _ := bytes.Cut(t.entry, []byte("esds\x00\x00\x00\x00"))
	stream := descriptorBody(descriptors)
	if config := descriptorBody(stream[min(3, len(stream)):]); len(config) > 0 {
		switch config[0] {
		case 0x69, 0x6b:
			return "mp3"
		case 0xdd:
			return "vorbis"
		}
	}
	return name
}

// descriptorBody skips a descriptor's tag and length.
func descriptorBody(descriptor []byte) []byte {
	for at := 1; at < len(descriptor); at++ {
		if descriptor[at] < 0x80 {
			return descriptor[at+1:]
		}
	}
	return nil
}

func turnsSideways(matrix [9]int32) bool {
	return math.Abs(float64(matrix[1])) > math.Abs(float64(matrix[0]))
}

// seconds is zero for a duration of all ones, which means unknown.
func seconds(ticks uint64, perSecond uint32) float64 {
	if perSecond == 0 || ticks == math.MaxUint32 || ticks == math.MaxUint64 {
		return 0
	}
	return float64(ticks) / float64(perSecond)
}

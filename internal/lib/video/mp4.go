package video

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/abema/go-mp4"
)

// The library's own walk is not used, since it loads tables whole.
var mp4Format = format{
	header: mp4Header, describe: describeMP4, track: "trak", media: "mdat",
	children: map[string][]string{
		"":     {"moov", "mdat"},
		"moov": {"mvhd", "mvex", "trak"},
		"mvex": {"mehd"},
		"trak": {"tkhd", "mdia"},
		"mdia": {"mdhd", "hdlr", "minf"},
		"minf": {"stbl"},
		"stbl": {"stsd", "stsz", "stz2"},
	},
}

// Where things are in hdlr, in stsz and stz2, and in the first entry of stsd.
const handlerAt, samplesAt, codecAt, widthAt, heightAt = 8, 8, 12, 40, 42

func mp4Header(parent string, head []byte, inside byteRange) (name string, content byteRange, err error) {
	if len(head) < mp4.SmallHeaderSize {
		return "", content, nil
	}
	box, err := mp4.ReadBoxInfo(bytes.NewReader(head))
	if err != nil {
		return "", content, errDamaged
	}
	name, left := string(head[4:8]), inside.end-inside.start
	size, headerSize := int64(box.Size), int64(box.HeaderSize) //nolint:gosec // an overflow is negative, and refused below
	if box.ExtendToEOF {
		size = left
	}
	switch {
	case size >= headerSize && size <= left:
		return name, byteRange{inside.start + headerSize, inside.start + size}, nil
	case parent == "" && name != "moov" && name != "moof" && name != "mdat":
		return "", content, nil // some cameras append bytes of their own
	}
	return "", content, errDamaged
}

func describeMP4(top values, tracks []values) (Info, error) {
	video := first(tracks, func(track values) bool { return string(track.at("hdlr", handlerAt, 4)) == "vide" })
	audio := first(tracks, func(track values) bool { return string(track.at("hdlr", handlerAt, 4)) == "soun" })
	movie, fragments, track, media := new(mp4.Mvhd), new(mp4.Mehd), new(mp4.Tkhd), new(mp4.Mdhd)
	whole := top.decode(movie, fragments) && movie.Timescale > 0 && video.decode(track, media)
	if !whole || slices.ContainsFunc(tracks, func(other values) bool { return !other.decode(new(mp4.Tkhd), new(mp4.Mdhd)) }) {
		return Info{}, errDamaged
	}
	if video.at("stsd", heightAt, 2) == nil {
		return Info{}, errNoVideo
	}
	info := Info{
		// The track's size is the one shown, which differs from the coded one if pixels are not square.
		Width:  cmp.Or(int(math.Round(track.GetWidth())), int(binary.BigEndian.Uint16(video.at("stsd", widthAt, 2)))),
		Height: cmp.Or(int(math.Round(track.GetHeight())), int(binary.BigEndian.Uint16(video.at("stsd", heightAt, 2)))),
		Codec:  mp4Codec(video), AudioCodec: mp4Codec(audio),
	}
	if turnsSideways(track.Matrix) != turnsSideways(movie.Matrix) {
		info.Width, info.Height = info.Height, info.Width
	}
	if top.has("mvex") { // the other headers cover only what comes before the fragments
		info.Duration = duration(seconds(fragments.GetFragmentDuration(), movie.Timescale))
		return info, nil
	}
	length := seconds(media.GetDuration(), media.Timescale)
	info.Duration = duration(cmp.Or(seconds(movie.GetDuration(), movie.Timescale), length))
	if length > 0 {
		samples := cmp.Or(bigEndian(video.at("stsz", samplesAt, 4)), bigEndian(video.at("stz2", samplesAt, 4)))
		info.FrameRate = float64(samples) / length
	}
	return info, nil
}

// at returns n bytes at an offset in a box, or nil if the box is shorter.
func (v values) at(name string, offset, n int) []byte {
	if len(v[name]) < offset+n {
		return nil
	}
	return v[name][offset : offset+n]
}

// decode fills those of the boxes that were found, and reports whether they are whole.
func (v values) decode(boxes ...mp4.IBox) bool {
	for _, box := range boxes {
		data := v[box.GetType().String()]
		if _, err := mp4.Unmarshal(bytes.NewReader(data), uint64(len(data)), box, mp4.Context{}); data != nil && err != nil {
			return false
		}
	}
	return true
}

func mp4Codec(track values) string {
	own := track.at("stsd", codecAt, 4)
	if own == nil {
		return ""
	}
	name := codecName(own)
	if name != "aac" {
		return name
	}
	// An mp4a entry may hold other sound. The object type, in its second descriptor, says which.
	_, descriptors, _ := bytes.Cut(track["stsd"], []byte("esds\x00\x00\x00\x00"))
	stream := descriptorBody(descriptors)
	if config := descriptorBody(stream[min(3, len(stream)):]); len(config) > 0 {
		return cmp.Or(map[byte]string{0x69: "mp3", 0x6b: "mp3", 0xdd: "vorbis"}[config[0]], name)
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

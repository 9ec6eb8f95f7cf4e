// Package videotest builds video files for tests.
package videotest

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"
	"time"
)

// MP4 streams a file of size bytes whose header describes silent H.264 at 30
// frames a second. Its frames are zeros, so it does not play. A size below
// the header's, about 600 bytes, gives the header alone.
func MP4(width, height int, duration time.Duration, size int64) io.Reader {
	const timescale, frameTicks = 30_000, 1000
	ticks := int(duration.Milliseconds()) * (timescale / 1000)
	frames := ticks / frameTicks
	identity := words(1<<16, 0, 0, 0, 1<<16, 0, 0, 0, 1<<30)
	header := slices.Concat(
		box("ftyp", []byte("isom\x00\x00\x02\x00isomavc1mp41")),
		box("moov",
			box("mvhd", words(0, 0, 0, timescale, ticks, 1<<16, 1<<24, 0, 0), identity, words(0, 0, 0, 0, 0, 0, 2)),
			box("trak",
				box("tkhd", words(3, 0, 0, 1, 0, ticks, 0, 0, 0, 0), identity, words(width<<16, height<<16)),
				box("mdia",
					box("mdhd", words(0, 0, 0, timescale, ticks, 0x55c4<<16)),
					box("hdlr", words(0, 0), []byte("vide"), words(0, 0, 0), []byte{0}),
					box("minf",
						box("vmhd", words(1, 0, 0)),
						box("dinf", box("dref", words(0, 1), box("url ", words(1)))),
						box("stbl",
							box("stsd", words(0, 1), box("avc1",
								words(0, 1, 0, 0, 0, 0, width<<16|height, 72<<16, 72<<16, 0), []byte{0, 1}, make([]byte, 32), words(24<<16|0xffff),
								box("avcC", []byte{1, 66, 0, 30, 0xff, 0xe0, 0}))),
							box("stts", words(0, 1, frames, frameTicks)),
							box("stsc", words(0, 1, 1, frames, 1)),
							box("stsz", words(0, 1, frames)),
							box("stco", words(0, 1, 0))))))))
	const mediaHeader = 8
	start := len(header) + mediaHeader
	copy(header[len(header)-4:], words(start))
	rest := max(size-int64(start), 0)
	header = slices.Concat(header, words(int(rest)+mediaHeader), []byte("mdat"))
	return io.MultiReader(bytes.NewReader(header), io.LimitReader(zeros{}, rest))
}

func box(name string, content ...[]byte) []byte {
	body := slices.Concat(content...)
	return slices.Concat(words(len(body)+8), []byte(name), body)
}

func words(values ...int) []byte {
	var data []byte
	for _, value := range values {
		data = binary.BigEndian.AppendUint32(data, uint32(value))
	}
	return data
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}

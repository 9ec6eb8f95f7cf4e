package video

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"postern/internal/lib/fault"
	"postern/internal/lib/video/videotest"
)

const mp4Type, webmType = "video/mp4", "video/webm"

func box(name string, content ...string) string {
	body := strings.Join(content, "")
	return string(binary.BigEndian.AppendUint32(nil, uint32(len(body)+8))) + name + body
}

// parts returns a sample MP4's ftyp, the content of its moov, and its mdat.
func parts() (ftyp, moov, mdat string) {
	data, _ := io.ReadAll(videotest.MP4(640, 360, 2*time.Second, 800))
	file := string(data)
	start, end := strings.Index(file, "moov")-4, strings.Index(file, "mdat")-4
	return file[:start], file[start+8 : end], file[end:]
}

func soundTrack(entry string) string {
	return box("trak", box("mdia", box("hdlr", "\x00\x00\x00\x00mhlrsoun"), box("minf", box("hdlr", "\x00\x00\x00\x00dhlrurl "), box("stbl", box("stsd", "\x00\x00\x00\x00\x00\x00\x00\x01", entry)))))
}

func mp4a(objectType string) string {
	return box("mp4a", string(make([]byte, 28)), box("esds", "\x00\x00\x00\x00\x03\x80\x80\x80\x20\x00\x02\x00\x04\x12", objectType))
}

// turned gives the track a quarter turn.
func turned(moov string) string {
	data := []byte(moov)
	copy(data[strings.Index(moov, "tkhd")+44:], "\x00\x00\x00\x00\x00\x01\x00\x00\x00\x00\x00\x00\xff\xff\x00\x00\x00\x00\x00\x00")
	return string(data)
}

func element(id string, content ...string) string {
	body := strings.Join(content, "")
	return id + string(binary.BigEndian.AppendUint16(nil, 0x4000|uint16(len(body)))) + body
}

func float(value float64) string {
	return string(binary.BigEndian.AppendUint64(nil, math.Float64bits(value)))
}

var (
	ebml      = element("\x1a\x45\xdf\xa3", element("\x42\x82", "webm"))
	opusTrack = element(idTrack, element(idTrackType, "\x02"), element(idCodec, "A_OPUS"))
	cluster   = element(idCluster, "frames")
)

func vp9Track(picture ...string) string {
	return element(idTrack, element(idTrackType, "\x01"), element(idCodec, "V_VP9"), element(idFrameTime, "\x02\x62\x5a\x00"),
		element(idVideo, element(idPixelWidth, "\x02\x80"), element(idPixelHeight, "\x01\x68"), strings.Join(picture, "")))
}

func webm(tracks ...string) string {
	return ebml + element(idSegment, element("\xec", "padding"), element(idInfo, element(idDuration, float(2000))), element(idTracks, tracks...), cluster)
}

func TestInspect(t *testing.T) {
	ftyp, moov, mdat := parts()
	file := func(moov ...string) string { return ftyp + box("moov", moov...) + mdat }
	const long = 2 * time.Second
	plain := Info{640, 360, long, 30, "h264", ""}
	for name, tt := range map[string]struct {
		mimeType, file string
		want           Info
	}{
		"moov first":               {mp4Type, file(moov), plain},
		"moov last":                {"video/quicktime", box("wide") + mdat + box("moov", moov), plain},
		"a 64-bit size":            {mp4Type, ftyp + "\x00\x00\x00\x01mdat\x00\x00\x00\x00\x00\x00\x00\x11x" + box("moov", moov), plain},
		"mdat runs to the end":     {mp4Type, ftyp + box("moov", moov) + "\x00\x00\x00\x00mdatframes and more frames", plain},
		"a camera's trailer":       {mp4Type, file(moov) + "serial number 1234", plain},
		"held upright":             {mp4Type, file(turned(moov)), Info{360, 640, long, 30, "h264", ""}},
		"HEVC with AAC":            {mp4Type, file(soundTrack(mp4a("\x40")), strings.Replace(moov, "avc1", "hvc1", 1)), Info{640, 360, long, 30, "hevc", "aac"}},
		"AV1 with Opus":            {mp4Type, file(strings.Replace(moov, "avc1", "av01", 1), soundTrack(box("Opus"))), Info{640, 360, long, 30, "av1", "opus"}},
		"VP9 with MP3":             {mp4Type, file(strings.Replace(moov, "avc1", "vp09", 1), soundTrack(mp4a("\x6b"))), Info{640, 360, long, 30, "vp9", "mp3"}},
		"other codecs keep names":  {mp4Type, file(strings.Replace(moov, "avc1", "apcn", 1), soundTrack(box("raw "))), Info{640, 360, long, 30, "apcn", "raw"}},
		"fragments":                {mp4Type, file(moov, box("mvex")), Info{640, 360, 0, 0, "h264", ""}},
		"fragments of told length": {mp4Type, file(moov, box("mvex", box("mehd", "\x00\x00\x00\x00\x00\x02\x49\xf0"))), Info{640, 360, 5 * time.Second, 0, "h264", ""}},
		"WebM":                     {webmType, webm(opusTrack, vp9Track()), Info{640, 360, long, 25, "vp9", "opus"}},
		"WebM with wide pixels":    {webmType, webm(vp9Track(element(idDisplayWidth, "\x02"), element(idDisplayHeight, "\x01"))), Info{720, 360, long, 25, "vp9", ""}},
		"WebM held upright":        {webmType, webm(vp9Track(element(idProjection, element(idRoll, float(-90))))), Info{360, 640, long, 25, "vp9", ""}},
		"WebM from a recorder":     {webmType, ebml + "\x18\x53\x80\x67\xff" + element(idTracks, vp9Track()) + "\x1f\x43\xb6\x75\xffframes", Info{640, 360, 0, 25, "vp9", ""}},
	} {
		if got, err := Inspect(strings.NewReader(tt.file), tt.mimeType); got != tt.want || err != nil {
			t.Errorf("%s: got %+v, %v; want %+v", name, got, err, tt.want)
		}
	}
}

func TestBadFilesAreFaults(t *testing.T) {
	ftyp, moov, mdat := parts()
	for name, tt := range map[string]struct{ mimeType, file, want string }{
		"MP4 of sound":      {mp4Type, ftyp + box("moov", strings.Replace(moov, "vide", "soun", 1)) + mdat, "no video track"},
		"WebM of sound":     {webmType, webm(opusTrack), "no video track"},
		"no moov":           {mp4Type, ftyp + mdat, "damaged"},
		"a false box size":  {mp4Type, ftyp + box("moov", moov, "\x00\x00\x00\x04trak") + mdat, "damaged"},
		"endless tiny junk": {webmType, ebml + strings.Repeat("\xec\x80", maxReads) + webm(vp9Track()), "damaged"},
	} {
		if _, err := Inspect(strings.NewReader(tt.file), tt.mimeType); fault.CodeOf(err) != fault.Invalid || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: got %v, want %q", name, err, tt.want)
		}
	}
}

func TestCutOrCorruptFiles(t *testing.T) {
	ftyp, moov, mdat := parts()
	for mimeType, file := range map[string]string{mp4Type: ftyp + box("moov", moov, soundTrack(mp4a("\x40"))) + mdat, webmType: webm(vp9Track(), opusTrack)} {
		for length := range len(file) {
			if _, err := Inspect(strings.NewReader(file[:length]), mimeType); fault.CodeOf(err) != fault.Invalid {
				t.Fatalf("%s cut to %d of %d bytes: %v", mimeType, length, len(file), err)
			}
		}
		t.Run(mimeType, rapid.MakeCheck(func(t *rapid.T) {
			for range 20 {
				at := int(rapid.Uint64().Draw(t, "at") * 2654435761 % uint64(len(file))) // spread over the whole file
				data := slices.Replace([]byte(file), at, at+1, rapid.Byte().Draw(t, "byte"))
				info, err := Inspect(bytes.NewReader(data), mimeType)
				if err != nil && fault.CodeOf(err) != fault.Invalid || min(info.Width, info.Height) < 0 || info.Duration < 0 || math.IsNaN(info.FrameRate) {
					t.Fatalf("byte %d changed: %+v, %v", at, info, err)
				}
			}
		}))
	}
}

type counted struct {
	io.ReadSeeker
	bytes int
}

func (c *counted) Read(p []byte) (int, error) {
	c.bytes += len(p)
	return c.ReadSeeker.Read(p)
}

func TestALargeFileIsBarelyRead(t *testing.T) {
	const size = 250_000_000
	file, err := os.Create(filepath.Join(t.TempDir(), "large.mp4"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if _, err := io.CopyN(file, videotest.MP4(1080, 1920, time.Hour, size), 1000); err != nil || file.Truncate(size) != nil {
		t.Fatal("could not write the file:", err)
	}
	reads := &counted{ReadSeeker: file}
	got, err := Inspect(reads, mp4Type)
	if want := (Info{1080, 1920, time.Hour, 30, "h264", ""}); got != want || err != nil || reads.bytes > 2000 {
		t.Errorf("got %+v, %v after %d bytes; want %+v", got, err, reads.bytes, want)
	}
}

func TestABrokenHeaderInAnotherTrackIsDamage(t *testing.T) {
	ftyp, moov, mdat := parts()
	_, err := Inspect(strings.NewReader(ftyp+box("moov", moov, box("trak", box("tkhd", "cut")))+mdat), mp4Type)
	if err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("got %v", err)
	}
}

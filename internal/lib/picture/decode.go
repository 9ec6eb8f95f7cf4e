package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"math"

	"github.com/kovidgoyal/imaging"
	"github.com/kovidgoyal/imaging/jpeg"
	"github.com/kovidgoyal/imaging/prism/meta"
	"github.com/kovidgoyal/imaging/prism/meta/icc"
	"golang.org/x/image/webp"
)

// colour is the colour space that a file declares.
type colour struct {
	// profile is an ICC profile, which PNG deflates.
	profile  []byte
	deflated bool
	// PNG's cICP, sRGB and gAMA chunks.
	codePoints meta.CodingIndependentCodePoints
	standard   bool
	gamma      float64
}

const maxProfileBytes = 4 << 20

// decode returns the pixels as they are stored.
// It calls each decoder itself: imaging.Decode trusts lengths in the file, and may run ImageMagick.
func (s *source) decode() (image.Image, error) {
	file := bytes.NewReader(s.stripped)
	switch s.mimeType {
	case typeJPEG:
		return jpeg.Decode(file)
	case typePNG:
		return png.Decode(file)
	case typeGIF:
		return decodeGIF(file, image.Rect(0, 0, s.width, s.height))
	}
	return decodeWebP(file)
}

// toSRGB converts to the colours that viewers assume of a file with no profile.
// Where a file declares them in several ways, PNG's order of precedence decides.
func (c colour) toSRGB(img image.Image) image.Image {
	const screenGamma = 2.2
	switch gamma := c.gamma * screenGamma; {
	case c.codePoints.IsSet:
		return applyPipeline(img, c.codePoints.PipelineToSRGB())
	case len(c.profile) > 0:
		return applyProfile(img, c.inflate())
	case !c.standard && gamma > 0 && math.Abs(gamma-1) > 0.05:
		return imaging.AdjustGamma(img, gamma)
	}
	return img
}

// decodeGIF draws the frame on the GIF's canvas, which may be larger.
func decodeGIF(file io.Reader, screen image.Rectangle) (image.Image, error) {
	frame, err := gif.Decode(file)
	if err != nil || frame.Bounds() == screen {
		return frame, err
	}
	canvas := image.NewNRGBA(screen)
	draw.Draw(canvas, frame.Bounds(), frame, frame.Bounds().Min, draw.Src)
	return canvas, nil
}

// decodeWebP widens lossy WebP's video range to the full range that image.YCbCr
// stands for. Without that, black and white both come out grey.
func decodeWebP(file io.Reader) (image.Image, error) {
	img, err := webp.Decode(file)
	planes, lossy := img.(*image.YCbCr)
	if withAlpha, ok := img.(*image.NYCbCrA); ok {
		planes, lossy = &withAlpha.YCbCr, true
	}
	if err == nil && lossy {
		stretch(planes.Y, 16, 0, 255.0/219)
		stretch(planes.Cb, 128, 128, 255.0/224)
		stretch(planes.Cr, 128, 128, 255.0/224)
	}
	return img, err
}

func stretch(plane []byte, from, to, factor float64) {
	var table [256]byte
	for i := range table {
		table[i] = byte(min(max(math.Round(to+(float64(i)-from)*factor), 0), 255))
	}
	for i, value := range plane {
		plane[i] = table[value]
	}
}

func (c colour) inflate() []byte {
	if !c.deflated {
		return c.profile
	}
	inflater, err := zlib.NewReader(bytes.NewReader(c.profile))
	if err != nil {
		return nil
	}
	profile, _ := io.ReadAll(io.LimitReader(inflater, maxProfileBytes)) // one that is cut short fails countsInBounds
	return profile
}

func applyPipeline(img image.Image, pipeline *icc.Pipeline) image.Image {
	if pipeline == nil {
		return img
	}
	level := func(share float64) uint8 { return uint8(math.Round(255 * min(max(share, 0), 1))) }
	return imaging.AdjustFunc(img, func(c color.NRGBA) color.NRGBA {
		r, g, b := pipeline.Transform(float64(c.R)/255, float64(c.G)/255, float64(c.B)/255)
		return color.NRGBA{level(r), level(g), level(b), c.A}
	})
}

// applyProfile ignores a profile that is broken or is for other channels, as browsers do.
func applyProfile(img image.Image, data []byte) image.Image {
	if !countsInBounds(data) {
		return img
	}
	profile, err := icc.NewProfileReader(bytes.NewReader(data)).ReadProfile()
	if err != nil || (profile.Header.DataColorSpace == icc.ColorSpaceCMYK) != (img.ColorModel() == color.CMYKModel) {
		return img
	}
	converted, err := imaging.ConvertToSRGB(profile, imaging.Relative, true, img)
	if err != nil {
		return img
	}
	return converted
}

// countsInBounds checks the lengths that the ICC reader allocates without a check of its own.
func countsInBounds(profile []byte) bool {
	const tableStart, entrySize = 132, 12
	size := int64(len(profile))
	if size < tableStart {
		return false
	}
	at := func(offset int64) int64 { return int64(binary.BigEndian.Uint32(profile[offset:])) }
	tableEnd := tableStart + at(tableStart-4)*entrySize
	if tableEnd > size {
		return false
	}
	for entry := int64(tableStart); entry < tableEnd; entry += entrySize {
		if at(entry+4)+at(entry+8) > size {
			return false
		}
	}
	for _, curve := range bytes.Split(profile, []byte("curv"))[1:] {
		if len(curve) >= 8 && 2*int64(binary.BigEndian.Uint32(curve[4:])) > size {
			return false
		}
	}
	return true
}

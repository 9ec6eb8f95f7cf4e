package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math"
	"slices"
	"sort"

	"github.com/kovidgoyal/imaging"

	"postern/internal/lib/fault"
)

const (
	jpegQuality = 88
	// JPEG and GIF store a side in 16 bits.
	maxSide = 1<<16 - 1
)

// decoding bounds memory: a decoded image takes hundreds of times its file's size.
// It is made here, outside any synctest bubble, so that every bubble may wait on it.
var decoding = make(chan struct{}, 2)

// redraw decodes an image and encodes it again, as large as the limits allow.
func redraw(source *source, limits Limits) (fitted Picture, err error) {
	decoding <- struct{}{}
	defer func() {
		<-decoding
		// The colour code panics on some malformed profiles, and a stranger's web page can supply the file.
		if recover() != nil {
			fitted, err = Picture{}, errDamaged
		}
	}()
	img, err := source.decode()
	if err != nil {
		return Picture{}, errDamaged
	}
	img = source.colour.toSRGB(img)
	mimeType := limits.chooseType(source.mimeType, img)
	if mimeType == "" {
		return Picture{}, fault.New(fault.Invalid, "The image cannot be converted to any of %q. Convert and resize it yourself.", limits.Types)
	}
	info := source.info()
	for longSide := max(info.Width, info.Height); ; {
		content, canvas := limits.layout(info, longSide)
		longSide = max(content.X, content.Y)
		if longSide == 0 {
			return Picture{}, fault.New(fault.TooLarge, "The image cannot be brought within the size limits. Use another one.")
		}
		drawn := img
		if width, height := source.orientation.size(content.X, content.Y); width != source.width || height != source.height {
			drawn = imaging.Resize(img, width, height, imaging.CatmullRom)
		}
		if turn := corrections[source.orientation]; turn != nil {
			drawn = turn(drawn)
		}
		data, err := encode(frame(drawn, canvas, mimeType), mimeType, img.ColorModel())
		if err != nil || within(int64(len(data)), limits.MaxBytes) {
			return Picture{Info{Width: canvas.X, Height: canvas.Y}, mimeType, data}, err
		}
		// Bytes go roughly with area. Aiming a little low saves another round.
		longSide = int(float64(longSide) * 0.95 * math.Sqrt(float64(limits.MaxBytes)/float64(len(data))))
	}
}

// chooseType returns "" if no allowed type can be written. There is no WebP encoder.
func (l Limits) chooseType(own string, img image.Image) string {
	choices := []string{own, typeJPEG, typePNG, typeGIF}
	if own == typeGIF || !imaging.IsOpaque(img) {
		choices = []string{own, typePNG, typeJPEG, typeGIF}
	}
	for _, choice := range choices {
		if choice != typeWebP && l.allowType(choice) {
			return choice
		}
	}
	return ""
}

// layout returns the largest size of the image that is within the limits once padded,
// and whose longer side does not exceed the given one. If there is none, both results are zero.
func (l Limits) layout(info Info, longSide int) (content, canvas image.Point) {
	longSide = sort.Search(longSide, func(less int) bool {
		canvas, ok := l.pad(scale(info, less+1))
		return !ok || !l.allowSize(canvas.X, canvas.Y)
	})
	if longSide > 0 {
		content = scale(info, longSide)
		canvas, _ = l.pad(content)
	}
	return content, canvas
}

// scale rounds towards a square, so that an image at the edge of a network's range of ratios stays inside it.
func scale(info Info, longSide int) image.Point {
	whole := int64(max(info.Width, info.Height))
	side := func(length int) int { return int((int64(length)*int64(longSide) + whole - 1) / whole) }
	return image.Pt(side(info.Width), side(info.Height))
}

// pad returns the smallest canvas around content whose ratio is in range, if the formats can store it.
func (l Limits) pad(content image.Point) (canvas image.Point, ok bool) {
	for canvas = content; max(canvas.X, canvas.Y) <= maxSide; {
		switch {
		case l.tooNarrow(canvas.X, canvas.Y):
			canvas.X++
		case l.tooWide(canvas.X, canvas.Y):
			canvas.Y++
		default:
			return canvas, true
		}
	}
	return canvas, false
}

// frame centres an image between white margins. JPEG has no transparency, so there it also gets a white background.
func frame(img image.Image, size image.Point, mimeType string) image.Image {
	content := img.Bounds()
	op := draw.Src
	if mimeType == typeJPEG {
		op = draw.Over
	} else if content.Size() == size {
		return img
	}
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(canvas, canvas.Rect, image.White, image.Point{}, draw.Src)
	corner := size.Sub(content.Size()).Div(2)
	draw.Draw(canvas, image.Rectangle{Min: corner, Max: corner.Add(content.Size())}, img, content.Min, op)
	return canvas
}

func encode(img image.Image, mimeType string, original color.Model) ([]byte, error) {
	var out bytes.Buffer
	var err error
	switch mimeType {
	case typeJPEG:
		err = jpeg.Encode(&out, img, &jpeg.Options{Quality: jpegQuality})
	case typePNG:
		err = png.Encode(&out, img)
	default:
		err = gif.Encode(&out, withPalette(img, original), nil)
	}
	return out.Bytes(), err
}

// withPalette draws an image in the colours that it came in, if it came with a palette.
func withPalette(img image.Image, original color.Model) *image.Paletted {
	colours, own := original.(color.Palette)
	if !own {
		colours = palette.WebSafe
	}
	colours = append(slices.Clip(colours), color.White, color.Transparent)
	paletted := image.NewPaletted(img.Bounds(), colours[:min(len(colours), 256)])
	draw.FloydSteinberg.Draw(paletted, paletted.Rect, img, img.Bounds().Min)
	return paletted
}

// Package picture inspects images and fits them to a network's limits.
package picture

import (
	"io"
	"slices"

	"postern/internal/lib/fault"
)

const (
	typeJPEG = "image/jpeg"
	typePNG  = "image/png"
	typeGIF  = "image/gif"
	typeWebP = "image/webp"

	maxPixels = 100_000_000
)

// Info describes an image as it looks when upright.
type Info struct {
	Width, Height int
	Animated      bool
}

// Limits are what a fitted image keeps to. Zero means no limit.
type Limits struct {
	Types               []string
	MaxBytes            int64
	MaxWidth, MaxHeight int
	MaxPixels           int
	// An image whose width ÷ height is outside this range is padded into it.
	PadMinRatio, PadMaxRatio float64
}

// Picture is an encoded image.
type Picture struct {
	Info
	Type string
	Data []byte
}

// Inspect reads an image's size, decoding no pixels. It returns a fault for a
// file that is damaged or has over 100 megapixels.
func Inspect(file io.ReadSeeker) (Info, error) {
	source, err := scan(file, false)
	if err != nil {
		return Info{}, err
	}
	return source.info(), nil
}

// Fit returns the image upright, free of metadata and within limits. It never
// crops. An upright image that fits loses only its metadata; an animation
// that does not fit is a fault, since it would lose its frames.
func Fit(file io.ReadSeeker, limits Limits) (Picture, error) {
	source, err := scan(file, true)
	if err != nil {
		return Picture{}, err
	}
	stripped := Picture{source.info(), source.mimeType, source.stripped}
	switch {
	case source.orientation == upright && limits.allowAsIs(stripped):
		return stripped, nil
	case source.animated && !limits.allowType(source.mimeType):
		return Picture{}, fault.New(fault.Invalid, "The image is animated, and %s is not taken here. Use a still image or a video.",
			source.mimeType)
	case source.animated:
		return Picture{}, fault.New(fault.TooLarge, "The animation is outside the size limits and cannot be resized. "+
			"Use a smaller one, or a video.")
	}
	return redraw(source, limits)
}

func (l Limits) allowAsIs(p Picture) bool {
	return l.allowType(p.Type) && within(int64(len(p.Data)), l.MaxBytes) && l.allowSize(p.Width, p.Height) &&
		!l.tooNarrow(p.Width, p.Height) && !l.tooWide(p.Width, p.Height)
}

func (l Limits) allowType(mimeType string) bool {
	return len(l.Types) == 0 || slices.Contains(l.Types, mimeType)
}

func (l Limits) allowSize(width, height int) bool {
	pixels := int64(width) * int64(height)
	return within(width, l.MaxWidth) && within(height, l.MaxHeight) && within(pixels, int64(l.MaxPixels)) && pixels <= maxPixels
}

func (l Limits) tooNarrow(width, height int) bool {
	return float64(width)/float64(height) < l.PadMinRatio
}

func (l Limits) tooWide(width, height int) bool {
	return !within(float64(width)/float64(height), l.PadMaxRatio)
}

func within[T int | int64 | float64](value, limit T) bool { return limit == 0 || value <= limit }

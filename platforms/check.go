package platforms

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"postern/internal/lib/duration"
)

// Problems lists every reason that the network would refuse the post for.
func (n *Network) Problems(account Account, post Post) []string {
	c := checker{label: n.Label, rules: n.Rules(account, post.Options)}
	c.problems = n.CheckOptions(c.rules, post.Options)
	c.length("title", post.Title, c.rules.Title)
	if len(post.Parts) > 1 && !c.rules.Threads {
		c.add("thread: %s has no threads. Leave it out, or make separate posts.", c.label)
	}
	for i, part := range post.Parts {
		c.part(i, part)
	}
	if post.FirstComment != "" && c.rules.Comment.Max == 0 {
		c.add("first_comment: %s takes no first comment here. Leave it out, or put it in the text.", c.label)
	}
	c.length("first_comment", post.FirstComment, c.rules.Comment)
	if n.Check != nil {
		c.problems = append(c.problems, n.Check(account, post)...)
	}
	return c.problems
}

// TextName names a part's text as a caller wrote it.
func TextName(part int) string {
	if part == 0 {
		return "description"
	}
	return fmt.Sprintf("thread[%d].text (part %d)", part-1, part+1)
}

// MediaName names a part's media as a caller wrote it.
func MediaName(part int) string {
	if part == 0 {
		return "media"
	}
	return fmt.Sprintf("thread[%d].media", part-1)
}

type checker struct {
	label    string
	rules    Rules
	problems []string
}

func (c *checker) add(format string, args ...any) {
	c.problems = append(c.problems, fmt.Sprintf(format, args...))
}

func (c *checker) length(name, text string, limit Limit) {
	if text == "" || limit.Max == 0 {
		return
	}
	if count := limit.Unit.Count(text); count > limit.Max {
		c.add("%s is too long for %s: %s of %s %s. Shorten it by %s.", name, c.label, comma(count), comma(limit.Max), limit.Unit.Name, comma(count-limit.Max))
	}
}

func comma(n int) string { return humanize.Comma(int64(n)) }

func (c *checker) part(index int, part Part) {
	c.length(TextName(index), part.Text, c.rules.TextLimit(len(part.Media) > 0))
	blank := strings.TrimSpace(part.Text) == ""
	switch {
	case len(part.Media) == 0 && c.rules.NeedsMedia:
		c.add("%s is missing: %s takes no post of text alone. Attach a file.", MediaName(index), c.label)
	case len(part.Media) == 0 && blank:
		c.add("%s is empty and there is no media. Give some text or attach a file.", TextName(index))
	case !blank && c.rules.NoText:
		c.add("%s: %s shows no text in this kind of post. Leave it out.", TextName(index), c.label)
	}

	videos := 0
	for i, media := range part.Media {
		name := fmt.Sprintf("%s[%d]", MediaName(index), i)
		if media.IsVideo() {
			videos++
			c.video(name, media)
		} else {
			c.image(name, media)
		}
	}
	images := len(part.Media) - videos
	if images > 0 && videos > 0 {
		if !c.rules.Mixed {
			c.add("%s: %s does not take images and video in one post. Keep one kind.", MediaName(index), c.label)
		}
		c.count(MediaName(index), "files", len(part.Media), c.rules.Images.Max)
		return
	}
	c.count(MediaName(index), "images", images, c.rules.Images.Max)
	c.count(MediaName(index), "videos", videos, c.rules.Videos.Max)
}

func (c *checker) count(name, what string, have, most int) {
	if have > 0 && most == 0 {
		c.add("%s: %s takes no %s here. Leave them out.", name, c.label, what)
	} else if have > most {
		c.add("%s has %d %s; %s takes at most %d. Remove %d.", name, have, what, c.label, most, have-most)
	}
}

func (c *checker) image(name string, m Media) {
	rules := c.rules.Images
	if rules.Max == 0 {
		return
	}
	if rules.Pad {
		rules.MinRatio, rules.MaxRatio = 0, 0
	}
	c.shape(name, m, rules.MediaRules)
	switch {
	case !m.Animated:
	case m.Type != GIF || rules.AnimatedBytes == 0:
		c.add("%s is animated, and %s would not play it. Send a still image or a video.", name, c.label)
	default:
		rules.MaxBytes = rules.AnimatedBytes
		c.bulk(name, m, rules.MediaRules)
	}
}

func (c *checker) video(name string, m Media) {
	rules := c.rules.Videos
	if rules.Max == 0 {
		return
	}
	c.shape(name, m, rules.MediaRules)
	c.bulk(name, m, rules.MediaRules)
	c.oneOf(name, "type", m.Type, rules.Types)
	c.oneOf(name, "video codec", m.Codec, rules.Codecs)
	c.oneOf(name, "audio codec", m.AudioCodec, rules.AudioCodecs)
	if m.Size < rules.MinBytes {
		c.add("%s is %s bytes; %s needs at least %s. Use a longer or sharper video.", name, humanize.Comma(m.Size), c.label, humanize.Comma(rules.MinBytes))
	}
	if m.Duration > 0 && m.Duration < rules.MinDuration {
		c.add("%s lasts %.1fs; %s needs at least %gs. Use a longer video.", name, m.Duration.Seconds(), c.label, rules.MinDuration.Seconds())
	}
	if rules.MaxDuration > 0 && m.Duration > rules.MaxDuration {
		c.add("%s lasts %s; %s takes at most %s. Cut it shorter.", name, duration.Format(m.Duration), c.label, duration.Format(rules.MaxDuration))
	}
	// A phone's average rate strays a little from the one that it names.
	const drift = 0.5
	if m.FrameRate > 0 && (m.FrameRate < rules.MinFrameRate-drift || rules.MaxFrameRate > 0 && m.FrameRate > rules.MaxFrameRate+drift) {
		c.add("%s has %.4g frames a second; %s takes %s. Encode it again.", name, m.FrameRate, c.label, between(rules.MinFrameRate, rules.MaxFrameRate))
	}
}

// shape checks what fitting cannot mend.
func (c *checker) shape(name string, m Media, rules MediaRules) {
	if m.Alt != "" && rules.Alt.Max == 0 {
		c.add("%s.alt_text: %s takes no alt text for this kind of file. Leave it out.", name, c.label)
	}
	c.length(name+".alt_text", m.Alt, rules.Alt)
	if m.Width == 0 || m.Height == 0 {
		return
	}
	if m.Width < rules.MinWidth || m.Height < rules.MinHeight {
		c.add("%s is %d×%d; %s needs at least %d×%d. Use a larger one.", name, m.Width, m.Height, c.label, max(rules.MinWidth, 1), max(rules.MinHeight, 1))
	}
	if ratio := float64(m.Width) / float64(m.Height); ratio < rules.MinRatio || rules.MaxRatio > 0 && ratio > rules.MaxRatio {
		fix := "Crop or pad it."
		if !m.IsVideo() && slices.ContainsFunc(c.rules.Options, func(o Option) bool { return o.Name == "pad" }) {
			fix = "Crop it, or set options.pad to true to add margins."
		}
		c.add("%s is %d×%d, a ratio of %.3g (width ÷ height); %s takes %s. %s", name, m.Width, m.Height, ratio, c.label, between(rules.MinRatio, rules.MaxRatio), fix)
	}
}

// bulk checks the limits that a still image would be shrunk to.
func (c *checker) bulk(name string, m Media, rules MediaRules) {
	if rules.MaxBytes > 0 && m.Size > rules.MaxBytes {
		c.add("%s is %s bytes; %s takes at most %s. Compress it.", name, humanize.Comma(m.Size), c.label, humanize.Comma(rules.MaxBytes))
	}
	for _, side := range []struct {
		what       string
		have, most int
	}{{"wide", m.Width, rules.MaxWidth}, {"high", m.Height, rules.MaxHeight}, {"in all", m.Width * m.Height, rules.MaxPixels}} {
		if side.most > 0 && side.have > side.most {
			c.add("%s is %s pixels %s; %s takes at most %s. Scale it down.", name, comma(side.have), side.what, c.label, comma(side.most))
		}
	}
}

func (c *checker) oneOf(name, what, have string, allowed []string) {
	if have != "" && len(allowed) > 0 && !slices.Contains(allowed, have) {
		c.add("%s has the %s %q; %s takes %s. Convert it.", name, what, have, c.label, strings.Join(allowed, ", "))
	}
}

func between(least, most float64) string {
	switch {
	case most == 0:
		return fmt.Sprintf("at least %.3g", least)
	case least == 0:
		return fmt.Sprintf("at most %.3g", most)
	}
	return fmt.Sprintf("%.3g to %.3g", least, most)
}

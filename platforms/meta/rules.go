package meta

import (
	"fmt"

	"postern/platforms"
)

// ContainerVideos are the videos that a container takes, but for their size and length.
func ContainerVideos(most int) platforms.VideoRules {
	return platforms.VideoRules{
		MediaRules: platforms.MediaRules{
			Max: most, Types: []string{platforms.MP4, platforms.QuickTime},
			MaxWidth: 1920, MinRatio: 0.01, MaxRatio: 10, Pulled: true,
		},
		MinFrameRate: 23, MaxFrameRate: 60,
		Codecs: []string{"h264", "hevc"}, AudioCodecs: []string{"aac"},
	}
}

// CheckBitrate finds the videos that average over the given megabits a second.
func CheckBitrate(label string, post platforms.Post, most float64) []string {
	var problems []string
	for p, part := range post.Parts {
		for i, media := range part.Media {
			if !media.IsVideo() || media.Duration == 0 {
				continue
			}
			if rate := float64(media.Size) * 8 / 1e6 / media.Duration.Seconds(); rate > most {
				problems = append(problems, fmt.Sprintf("%s[%d] has %.1f Mbit a second; %s takes at most %g. Compress it.", platforms.MediaName(p), i, rate, label, most))
			}
		}
	}
	return problems
}

package meta

import (
	"postern/internal/lib/fault"
	"postern/platforms"
)

// ContainerVideos are the videos that a container takes, but for their size and length.
func ContainerVideos(most int) platforms.MediaRules {
	return platforms.MediaRules{
		Max: most, Types: []string{platforms.MP4, platforms.QuickTime},
		MaxWidth: 1920, MinRatio: 0.01, MaxRatio: 10, Pulled: true,
		MinFrameRate: 23, MaxFrameRate: 60,
		Codecs: []string{"h264", "hevc"}, AudioCodecs: []string{"aac"},
	}
}

// CheckBitrate finds the videos that average over the given megabits a second.
func CheckBitrate(problems *fault.Problems, label string, post platforms.Post, most float64) {
	for name, media := range post.Files {
		if !media.IsVideo() || media.Duration == 0 {
			continue
		}
		if rate := float64(media.Size) * 8 / 1e6 / media.Duration.Seconds(); rate > most {
			problems.Add("%v has %.1f Mbit a second; %s takes at most %g. Compress it.", name, rate, label, most)
		}
	}
}

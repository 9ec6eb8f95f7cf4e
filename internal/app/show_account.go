package app

import (
	"cmp"

	"postern/db"
	"postern/internal/service/accounts"
	"postern/platforms"
)

// AccountRef names an account in a result.
type AccountRef struct {
	ID          string  `json:"id"`
	DisplayName string  `json:"display_name"`
	Username    string  `json:"username"`
	AvatarURL   *string `json:"avatar_url"`
}

// RefTo names an account.
func RefTo(account db.Account) AccountRef {
	return AccountRef{account.ID, cmp.Or(account.Name, account.Handle), account.Handle, Nullable(account.AvatarURL)}
}

// Connection is a row of list_connections.
type Connection struct {
	AccountRef
	Platform  string            `json:"platform"`
	Available bool              `json:"is_available"`
	Trouble   string            `json:"unavailable_because,omitempty"`
	Followers *int64            `json:"follower_count"`
	Note      string            `json:"note,omitempty"`
	Defaults  platforms.Options `json:"default_options,omitempty"`
	Accepts   accepts           `json:"accepts"`
}

type accepts struct {
	MaxText      int                `json:"max_text_length"`
	MaxCaption   int                `json:"max_text_length_with_media,omitempty"`
	CountedIn    string             `json:"text_counted_in"`
	MaxTitle     int                `json:"max_title_length,omitempty"`
	NeedsMedia   bool               `json:"needs_media"`
	Thread       bool               `json:"thread"`
	FirstComment bool               `json:"first_comment"`
	Images       *acceptedMedia     `json:"images"`
	Videos       *acceptedMedia     `json:"videos"`
	Mixed        bool               `json:"images_with_video,omitempty"`
	Options      []platforms.Option `json:"options"`
}

type acceptedMedia struct {
	Max        int      `json:"max_count"`
	MaxAlt     int      `json:"max_alt_text_length"`
	MinRatio   float64  `json:"min_width_to_height,omitempty"`
	MaxRatio   float64  `json:"max_width_to_height,omitempty"`
	Types      []string `json:"types,omitempty"`
	Codecs     []string `json:"codecs,omitempty"`
	MaxBytes   int64    `json:"max_bytes,omitempty"`
	MinSeconds float64  `json:"min_seconds,omitempty"`
	MaxSeconds float64  `json:"max_seconds,omitempty"`
	NeedsURL   bool     `json:"needs_public_url,omitempty"`
}

// An image's type and size are left out, because any is fitted.
func acceptsOf(rules platforms.Rules) accepts {
	common := func(rules platforms.MediaRules) *acceptedMedia {
		if rules.Max == 0 {
			return nil
		}
		return &acceptedMedia{Max: rules.Max, MaxAlt: rules.Alt.Max, MinRatio: rules.MinRatio, MaxRatio: rules.MaxRatio, NeedsURL: rules.Pulled}
	}
	out := accepts{
		MaxText: rules.Text.Max, MaxCaption: rules.Caption.Max, CountedIn: rules.Text.Unit.Name, MaxTitle: rules.Title.Max,
		NeedsMedia: rules.NeedsMedia, Thread: rules.Threads, FirstComment: rules.Comment.Max > 0, Mixed: rules.Mixed,
		Images: common(rules.Images.MediaRules), Videos: common(rules.Videos.MediaRules), Options: append([]platforms.Option{}, rules.Options...),
	}
	if video := rules.Videos; out.Videos != nil {
		out.Videos.Types, out.Videos.Codecs, out.Videos.MaxBytes = video.Types, video.Codecs, video.MaxBytes
		out.Videos.MinSeconds, out.Videos.MaxSeconds = video.MinDuration.Seconds(), video.MaxDuration.Seconds()
	}
	return out
}

// ShowConnection describes an account.
func ShowConnection(networks platforms.Networks, account db.Account) Connection {
	out := Connection{
		AccountRef: RefTo(account), Platform: account.Network, Available: account.Available(),
		Trouble: account.Trouble, Followers: account.Followers, Defaults: account.Options,
	}
	if network := networks.Find(account.Network); network != nil {
		out.Note, out.Accepts = network.Note, acceptsOf(network.Rules(accounts.Profile(account), account.Options))
	}
	return out
}

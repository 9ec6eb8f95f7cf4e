package youtube

import (
	"context"
	"net/url"
	"strings"

	"postern/platforms"
	"postern/platforms/google"
)

// Base is the address of the Data API.
const Base = "https://www.googleapis.com/youtube/v3"

// read lists a kind of resource. An unknown id is left out.
func read(ctx context.Context, s *platforms.Session, kind string, query url.Values, items any) error {
	return google.API(s).Get(ctx, Base+"/"+kind, query, platforms.Member("items", items))
}

func identify(ctx context.Context, s *platforms.Session) ([]platforms.Identity, error) {
	var channels []struct {
		ID      string `json:"id"`
		Snippet struct {
			Title      string `json:"title"`
			CustomURL  string `json:"customUrl"`
			Thumbnails map[string]struct {
				URL string `json:"url"`
			} `json:"thumbnails"`
		} `json:"snippet"`
		Statistics struct {
			Subscribers *int64 `json:"subscriberCount,string"`
			Hidden      bool   `json:"hiddenSubscriberCount"`
		} `json:"statistics"`
	}
	query := platforms.Values("part", "snippet,statistics", "mine", "true")
	if err := read(ctx, s, "channels", query, &channels); err != nil {
		return nil, err
	}
	if len(channels) == 0 {
		return nil, platforms.Errorf(platforms.Refused,
			"This Google account has no YouTube channel. Create one, or pick the channel's account when signing in.")
	}
	// An upload names no channel: it goes to the one picked at consent.
	channel := channels[0]
	account := platforms.Account{
		RemoteID: channel.ID, Handle: strings.TrimPrefix(channel.Snippet.CustomURL, "@"),
		Name: channel.Snippet.Title, Avatar: channel.Snippet.Thumbnails["default"].URL,
	}
	if !channel.Statistics.Hidden {
		account.Followers = channel.Statistics.Subscribers
	}
	return s.Identities(account), nil
}

func readFigures(ctx context.Context, s *platforms.Session, ids []string) (map[string]platforms.Figures, error) {
	var videos []struct {
		ID         string `json:"id"`
		Statistics struct {
			Views    *int64 `json:"viewCount,string"`
			Likes    *int64 `json:"likeCount,string"`
			Comments *int64 `json:"commentCount,string"`
			Shares   *int64 `json:"-"` // YouTube gives none
		} `json:"statistics"`
	}
	query := platforms.Values("part", "statistics", "id", strings.Join(ids, ","))
	if err := read(ctx, s, "videos", query, &videos); err != nil {
		return nil, err
	}
	figures := make(map[string]platforms.Figures, len(videos))
	for _, video := range videos {
		figures[video.ID] = platforms.Figures(video.Statistics)
	}
	return figures, nil
}

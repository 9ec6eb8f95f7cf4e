package youtube

import (
	"context"
	"strings"

	"postern/platforms"
	"postern/platforms/google"
)

// Base is the address of the Data API.
const Base = "https://www.googleapis.com/youtube/v3"

// list is the shape of every read. An unknown id is left out of it.
type list[T any] struct {
	Items []T `json:"items"`
}

func identify(ctx context.Context, s *platforms.Session) ([]platforms.Identity, error) {
	var channels list[struct {
		ID      string `json:"id"`
		Snippet struct {
			Title      string `json:"title"`
			CustomURL  string `json:"customUrl"`
			Thumbnails struct {
				Default struct {
					URL string `json:"url"`
				} `json:"default"`
			} `json:"thumbnails"`
		} `json:"snippet"`
		Statistics struct {
			Subscribers *int64 `json:"subscriberCount,string"`
			Hidden      bool   `json:"hiddenSubscriberCount"`
		} `json:"statistics"`
	}]
	query := platforms.Values("part", "snippet,statistics", "mine", "true")
	if err := google.API(s).Get(ctx, Base+"/channels", query, &channels); err != nil {
		return nil, err
	}
	if len(channels.Items) == 0 {
		return nil, platforms.Errorf(platforms.Refused,
			"This Google account has no YouTube channel. Create one, or pick the channel's account when signing in.")
	}
	// An upload names no channel: it goes to the one picked at consent.
	channel := channels.Items[0]
	account := platforms.Account{
		RemoteID: channel.ID, Handle: strings.TrimPrefix(channel.Snippet.CustomURL, "@"),
		Name: channel.Snippet.Title, Avatar: channel.Snippet.Thumbnails.Default.URL,
	}
	if !channel.Statistics.Hidden {
		account.Followers = channel.Statistics.Subscribers
	}
	return s.Identities(account), nil
}

func readFigures(ctx context.Context, s *platforms.Session, ids []string) (map[string]platforms.Figures, error) {
	var videos list[struct {
		ID         string `json:"id"`
		Statistics struct {
			Views    *int64 `json:"viewCount,string"`
			Likes    *int64 `json:"likeCount,string"`
			Comments *int64 `json:"commentCount,string"`
		} `json:"statistics"`
	}]
	query := platforms.Values("part", "statistics", "id", strings.Join(ids, ","))
	if err := google.API(s).Get(ctx, Base+"/videos", query, &videos); err != nil {
		return nil, err
	}
	figures := make(map[string]platforms.Figures, len(videos.Items))
	for _, video := range videos.Items {
		figures[video.ID] = platforms.Figures{Views: video.Statistics.Views, Likes: video.Statistics.Likes,
			Comments: video.Statistics.Comments}
	}
	return figures, nil
}

package youtube

import (
	"context"
	"time"

	"postern/platforms"
	"postern/platforms/google"
)

const maxUploadPages = 10

// search reads the channel's uploads. One that is still private was never
// released, unless private is what the post asks for.
func search(ctx context.Context, job *platforms.Job) (matches platforms.Matches, err error) {
	api := google.API(job.Session)
	var channels list[struct {
		Details struct {
			Playlists struct {
				Uploads string `json:"uploads"`
			} `json:"relatedPlaylists"`
		} `json:"contentDetails"`
	}]
	err = api.Get(ctx, Base+"/channels", platforms.Values("part", "snippet,contentDetails", "mine", "true"), &channels)
	if err != nil || len(channels.Items) == 0 {
		return matches, err
	}
	query := platforms.Values("part", "snippet,status", "playlistId", channels.Items[0].Details.Playlists.Uploads, "maxResults", "50")
	staysPrivate := platforms.OptionsOf[options](job.Options).Privacy == private
	for range maxUploadPages {
		var page struct {
			list[uploaded]
			Next string `json:"nextPageToken"`
		}
		if err := api.Get(ctx, Base+"/playlistItems", query, &page); err != nil {
			return matches, err
		}
		var added time.Time
		for _, item := range page.Items {
			s, id := item.Snippet, item.Snippet.Resource.VideoID
			added = s.Added
			same := platforms.SameWords(s.Title, titleOf(job.Title, job.Text)) && platforms.SameWords(s.Description, job.Text)
			released := staysPrivate || item.Status.Privacy != private
			if same && released {
				matches.Candidates = append(matches.Candidates,
					platforms.Candidate{Receipt: platforms.Receipt{ID: id, URL: permalink(id)}, Created: added})
			}
		}
		if page.Next == "" || added.Before(job.Since()) {
			break
		}
		query.Set("pageToken", page.Next)
	}
	return matches, nil
}

// uploaded is an item of the uploads playlist.
type uploaded struct {
	Snippet struct {
		Title       string    `json:"title"`
		Description string    `json:"description"`
		Added       time.Time `json:"publishedAt"`
		Resource    struct {
			VideoID string `json:"videoId"`
		} `json:"resourceId"`
	} `json:"snippet"`
	Status settings `json:"status"`
}

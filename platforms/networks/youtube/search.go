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
	var channels []struct {
		Details struct {
			Playlists map[string]string `json:"relatedPlaylists"`
		} `json:"contentDetails"`
	}
	err = read(ctx, job.Session, "channels", platforms.Values("part", "snippet,contentDetails", "mine", "true"), &channels)
	if err != nil || len(channels) == 0 {
		return matches, err
	}
	query := platforms.Values("part", "snippet,status", "playlistId", channels[0].Details.Playlists["uploads"], "maxResults", "50")
	request := platforms.Request{Path: Base + "/playlistItems", Query: query}
	isOld := func(item uploaded) bool { return item.Snippet.Added.Before(job.Since()) }
	items, _, err := platforms.ReadList(ctx, google.API(job.Session), google.Paging("items", maxUploadPages), request, isOld)
	staysPrivate := platforms.OptionsOf[options](job.Options).Privacy == private
	for _, item := range items {
		s, id := item.Snippet, item.Snippet.Resource.VideoID
		same := platforms.SameWords(s.Title, titleOf(job.Title, job.Text)) && platforms.SameWords(s.Description, job.Text)
		released := staysPrivate || item.Status.Privacy != private
		if same && released {
			matches.Add(platforms.Candidate{Receipt: platforms.Receipt{ID: id, URL: permalink(id)}, Created: s.Added}, true)
		}
	}
	return matches, err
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

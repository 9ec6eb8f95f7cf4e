package scheduler

import (
	"encoding/json"
	"fmt"
	"net/url"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/posts"
	"postern/platforms"
)

// The arguments that the tools which make or change posts have in common.

type targetIn struct {
	AccountID string `json:"social_account_id" doc:"The account's id, from list_connections." arg:"required,aka=account|account_id|to|connection_id"`
	Platform  string `json:"platform" doc:"The account's platform, as list_connections gives it." arg:"required,choices=platform,aka=network"`
	PostType  string `json:"post_type" doc:"text for no media, otherwise image or video." arg:"required,enum=text|image|video,aka=type|media_type"`
}

type contentIn struct {
	Description  *string           `json:"description" doc:"The post's text or caption, as plain text. May be left out if there is media." arg:"aka=text|content|caption|body|message"`
	Title        *string           `json:"title" doc:"Shown by networks that have titles; elsewhere only a label." arg:"max=500"`
	MediaPath    string            `json:"media_storage_path" doc:"The storage_path of one attached file. For several files or alt text, use media instead." arg:"aka=storage_path|image|photo|picture|pic|video|file|image_url|media_url"`
	Media        []db.Attachment   `json:"media" doc:"The post's files, in order." arg:"max=35,aka=images|photos|pictures|pics|files|attachments|alt_text"`
	Thread       []db.Part         `json:"thread" doc:"Further parts, each posted as a reply to the one before. description is part 1." arg:"max=49,aka=parts|replies"`
	FirstComment *string           `json:"first_comment" doc:"Posted under the post once it is live." arg:"aka=comment"`
	Options      platforms.Options `json:"options" doc:"Settings for this account's network, by name. list_connections shows which it has."`
	Cover        *int              `json:"cover_timestamp" doc:"For a video on Instagram, Pinterest or TikTok (direct posts): the cover frame, in milliseconds." arg:"min=1000"`
	BoardID      string            `json:"pinterest_board_id" doc:"Pinterest only: the board, from list_pinterest_boards. Not needed if the account has a default or only one board."`
	BoardName    string            `json:"pinterest_board_name" doc:"Pinterest only: the board's name, kept as a label."`
	Link         string            `json:"pinterest_link" doc:"Pinterest only: the URL that the pin leads to." arg:"max=2048"`
}

type timeIn struct {
	ScheduledAt string `json:"scheduled_at" doc:"When to publish: a future ISO 8601 time, such as 2027-03-01T09:00:00+01:00, or next_slot for the next free one of the weekly slots that a person has set for the account. Only a draft can do without." arg:"aka=time|date|at|when|publish_at"`
	zoneIn
}

type zoneIn struct {
	Timezone string `json:"timezone" doc:"An IANA zone, such as Europe/Berlin, for times that have no offset. Defaults to the workspace's." arg:"aka=tz|zone"`
}

type draftIn struct {
	Draft bool `json:"draft" doc:"Save it as a draft, which is not sent."`
}

// edit folds the single-purpose arguments into media and options.
func (in contentIn) edit(platform string) (posts.Edit, error) {
	edit := posts.Edit{Title: in.Title, Text: in.Description, FirstComment: in.FirstComment, Media: in.Media, Thread: in.Thread, Options: in.Options}
	var problems []string
	if in.MediaPath != "" && len(in.Media) == 0 {
		edit.Media = []db.Attachment{{Path: in.MediaPath}}
	} else if in.MediaPath != "" && in.MediaPath != in.Media[0].Path {
		problems = append(problems, "media_storage_path and media name different files. List all of them in media, and leave media_storage_path out.")
	}
	fold := func(argument, option string, value any) {
		if given, both := edit.Options[option]; both && string(given) != string(platforms.MustJSON(value)) {
			problems = append(problems, fmt.Sprintf("%s and options.%s differ. Give one of them.", argument, option))
		}
		edit.Options = edit.Options.With(option, value)
	}
	if in.Cover != nil {
		fold("cover_timestamp", "cover_timestamp", *in.Cover)
	}
	for _, pin := range [][2]string{{"board_id", in.BoardID}, {"board_name", in.BoardName}, {"link", in.Link}} {
		if pin[1] != "" && platform != "pinterest" {
			problems = append(problems, fmt.Sprintf("pinterest_%s is only for Pinterest, and this post is for %s. Leave it out.", pin[0], platform))
		} else if pin[1] != "" {
			fold("pinterest_"+pin[0], pin[0], pin[1])
		}
	}
	if link, err := url.Parse(in.Link); in.Link != "" && (err != nil || link.Host == "") {
		problems = append(problems, "pinterest_link must be a whole URL, starting with https://.")
	}
	return edit, fault.List(problems)
}

// postIn is what every new post has.
type postIn struct {
	targetIn
	contentIn
	draftIn
}

func (in postIn) request() (posts.Request, error) {
	edit, err := in.edit(in.Platform)
	request := posts.Request{AccountID: in.AccountID, Platform: in.Platform, Kind: in.PostType, Draft: in.Draft}
	edit.ApplyTo(&request.Content)
	// A null must reach the account's defaults, to remove one.
	request.Content.Options = map[string]json.RawMessage(edit.Options)
	return request, err
}

type scheduledIn struct {
	postIn
	timeIn
}

func (in scheduledIn) request() (posts.Request, error) {
	request, err := in.postIn.request()
	request.Time, request.Timezone = &in.ScheduledAt, in.Timezone
	return request, err
}

type immediateIn struct {
	postIn
	zoneIn
}

func (in immediateIn) request() (posts.Request, error) {
	request, err := in.postIn.request()
	request.DraftForNow, request.Timezone = true, in.Timezone
	return request, err
}

package slack

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"postern/platforms"
)

type sharedFile struct {
	ID string `json:"id"`
}

// Slack scans files before it shares them, and now and then never does.
const maxShareDelay = 30 * time.Minute

func prepareFiles(ctx context.Context, job *platforms.Job) (platforms.Delivery, error) {
	files := make([]sharedFile, len(job.Media))
	for i, media := range job.Media {
		var err error
		files[i].ID, err = platforms.Step(job, fmt.Sprintf("upload %d", i+1), func() (string, error) { return upload(ctx, job, media) })
		if err != nil {
			return platforms.Delivery{}, err
		}
	}
	// The file's id stands in until the message has one.
	accepted := platforms.Receipt{ID: files[0].ID}
	return platforms.Delivery{
		Send: func(ctx context.Context) (platforms.Receipt, error) {
			form := platforms.Values("files", string(platforms.MustJSON(files)), "channel_id", channelOf(job.Session),
				"initial_comment", escape(job.Text), "thread_ts", threadOf(job))
			return accepted, api(job.Session).Post(ctx, "files.completeUploadExternal", platforms.Form(form), nil)
		},
		Find: func(ctx context.Context) (platforms.Receipt, error) { return findShare(ctx, job, files[0].ID) },
		Confirm: func(ctx context.Context, receipt platforms.Receipt) (platforms.Receipt, error) {
			if receipt != accepted {
				return receipt, nil
			}
			return findShare(ctx, job, files[0].ID)
		},
		Permalink: permalink(job.Session),
	}, nil
}

// upload takes a new address for each try, since one is good for a single upload.
func upload(ctx context.Context, job *platforms.Job, media platforms.Media) (string, error) {
	file, err := job.Open(media)
	if err != nil {
		return "", err
	}
	var slot struct {
		URL    string `json:"upload_url"`
		FileID string `json:"file_id"`
	}
	form := platforms.Values("filename", file.Name(), "length", strconv.FormatInt(file.Size, 10), "alt_txt", media.Alt)
	if err := api(job.Session).Post(ctx, "files.getUploadURLExternal", platforms.Form(form), &slot); err != nil {
		return "", err
	}
	if slot.FileID == "" || !strings.HasPrefix(slot.URL, "https://") {
		return "", job.Lacks("upload address")
	}
	_, err = platforms.UploadAPI(job.Session).Do(ctx, platforms.Request{Path: slot.URL, Body: file.Body(), Anonymous: true}, nil)
	return slot.FileID, err
}

// findShare returns the message that shows a file.
func findShare(ctx context.Context, job *platforms.Job, fileID string) (platforms.Receipt, error) {
	var reply struct {
		File struct {
			Shares struct {
				Public  map[string][]message `json:"public"`
				Private map[string][]message `json:"private"`
			} `json:"shares"`
		} `json:"file"`
	}
	if err := reader(job.Session).Get(ctx, "files.info", platforms.Values("file", fileID), &reply); err != nil {
		return platforms.Receipt{}, err
	}
	channel := channelOf(job.Session)
	shares := slices.Concat(reply.File.Shares.Public[channel], reply.File.Shares.Private[channel])
	if len(shares) > 0 && shares[0].TS != "" {
		return platforms.Receipt{ID: shares[0].TS}, nil
	}
	if time.Since(job.Sent()) < maxShareDelay {
		return platforms.Receipt{}, platforms.Errorf(platforms.Pending, "Slack has not yet shown the files in the channel.")
	}
	return platforms.Receipt{}, platforms.Errorf(platforms.Unseen, "Slack does not show the files in the channel.")
}

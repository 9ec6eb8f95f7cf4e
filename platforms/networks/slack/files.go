package slack

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"postern/platforms"
)

// Slack scans files before it shares them, and now and then never does.
const maxShareDelay = 30 * time.Minute

func prepareFiles(ctx context.Context, job *platforms.Job) (platforms.Delivery, error) {
	files, err := platforms.FileSteps(job, "upload", func(file *platforms.File) (string, error) { return upload(ctx, job, file) })
	if err != nil {
		return platforms.Delivery{}, err
	}
	var shared []map[string]string
	for _, id := range files {
		shared = append(shared, map[string]string{"id": id})
	}
	// The file's id stands in until the message has one.
	accepted := platforms.Receipt{ID: files[0]}
	return platforms.Delivery{
		Send: func(ctx context.Context) (platforms.Receipt, error) {
			form := platforms.Values("files", string(platforms.MustJSON(shared)), "channel_id", channelOf(job.Session),
				"initial_comment", escape(job.Text), "thread_ts", threadOf(job))
			return accepted, api(job.Session).Post(ctx, "files.completeUploadExternal", platforms.Form(form), nil)
		},
		Find: func(ctx context.Context) (platforms.Receipt, error) { return findShare(ctx, job, files[0]) },
		Confirm: func(ctx context.Context, receipt platforms.Receipt) (platforms.Receipt, error) {
			if receipt != accepted {
				return receipt, nil
			}
			return findShare(ctx, job, files[0])
		},
		Permalink: permalink(job.Session),
	}, nil
}

// upload takes a new address for each try, since one is good for a single upload.
func upload(ctx context.Context, job *platforms.Job, file *platforms.File) (id string, err error) {
	var slot struct {
		URL    string `json:"upload_url"`
		FileID string `json:"file_id"`
	}
	form := platforms.Values("filename", file.Name(), "length", strconv.FormatInt(file.Size, 10), "alt_txt", file.Alt)
	err = api(job.Session).Post(ctx, "files.getUploadURLExternal", platforms.Form(form), &slot)
	if err := job.Expect(err, "upload address", slot.FileID != "" && strings.HasPrefix(slot.URL, "https://")); err != nil {
		return "", err
	}
	_, err = platforms.UploadAPI(job.Session).Do(ctx, platforms.Request{Path: slot.URL, Body: file.Body(), Anonymous: true}, nil)
	return slot.FileID, err
}

// findShare returns the message that shows a file.
func findShare(ctx context.Context, job *platforms.Job, fileID string) (platforms.Receipt, error) {
	var byChannel struct {
		Public  map[string][]message `json:"public"`
		Private map[string][]message `json:"private"`
	}
	query := platforms.Values("file", fileID)
	if err := reader(job.Session).Get(ctx, "files.info", query, platforms.Member("file.shares", &byChannel)); err != nil {
		return platforms.Receipt{}, err
	}
	channel := channelOf(job.Session)
	shares := slices.Concat(byChannel.Public[channel], byChannel.Private[channel])
	if len(shares) > 0 && shares[0].TS != "" {
		return platforms.Receipt{ID: shares[0].TS}, nil
	}
	if time.Since(job.Sent()) < maxShareDelay {
		return platforms.Receipt{}, platforms.Errorf(platforms.Pending, "Slack has not yet shown the files in the channel.")
	}
	return platforms.Receipt{}, platforms.Errorf(platforms.Unseen, "Slack does not show the files in the channel.")
}

package slack

import (
	"context"
	"net/url"

	"postern/platforms"
)

func prepare(ctx context.Context, job *platforms.Job) (platforms.Delivery, error) {
	if len(job.Media) > 0 {
		return prepareFiles(ctx, job)
	}
	return platforms.Delivery{
		Send: func(ctx context.Context) (platforms.Receipt, error) {
			return sendText(ctx, job.Session, job.Text, platforms.Values("thread_ts", threadOf(job)))
		},
		Find:      func(ctx context.Context) (platforms.Receipt, error) { return job.PickFrom(matches(ctx, job)) },
		Permalink: permalink(job.Session),
	}, nil
}

// Say sends an alert: plain text that pings nobody and previews no link, cut to the limit.
func Say(ctx context.Context, s *platforms.Session, text string) error {
	_, err := sendText(ctx, s, textLimit.Cut(text), platforms.Values("mrkdwn", "false", "unfurl_links", "false", "unfurl_media", "false"))
	return err
}

// Every reply names the thread's first message, not the one before it.
func threadOf(job *platforms.Job) string {
	if len(job.Earlier) == 0 {
		return ""
	}
	return job.Earlier[0].ID
}

func sendText(ctx context.Context, s *platforms.Session, text string, form url.Values) (platforms.Receipt, error) {
	form.Set("channel", channelOf(s))
	form.Set("text", escape(text))
	var sent message
	err := api(s).Post(ctx, "chat.postMessage", platforms.Form(form), &sent)
	return platforms.Receipt{ID: sent.TS}, s.Expect(err, "id", sent.TS != "")
}

func permalink(s *platforms.Session) func(context.Context, platforms.Receipt) (string, error) {
	return func(ctx context.Context, published platforms.Receipt) (address string, err error) {
		query := platforms.Values("channel", channelOf(s), "message_ts", published.ID)
		err = api(s).Get(ctx, "chat.getPermalink", query, platforms.Member("permalink", &address))
		return address, err
	}
}

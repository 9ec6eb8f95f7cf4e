package tiktok

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/platforms"
)

// A post gets its id after moderation, and never if it is not public. It is waited for this long.
const moderation = time.Hour

type status struct {
	Status   string `json:"status"`
	Reason   string `json:"fail_reason"`
	Uploaded int64  `json:"uploaded_bytes"`
	// The spelling is TikTok's.
	PostIDs []platforms.ID `json:"publicaly_available_post_id"` //nolint:misspell // as above
}

func (s status) postID() string { return string(cmp.Or(s.PostIDs...)) }

func fetchStatus(ctx context.Context, c client, publishID string) (status, error) {
	var state status
	err := c.post(ctx, "/post/publish/status/fetch/", map[string]string{"publish_id": publishID}, &state)
	return state, c.actor.Expect(err, "status", state.Status != "")
}

func (p posting) confirm(ctx context.Context, accepted platforms.Receipt) (platforms.Receipt, error) {
	state, err := fetchStatus(ctx, required(p.Actor), accepted.Ref)
	switch {
	case err != nil:
		return accepted, err
	case state.Status == "SEND_TO_USER_INBOX":
		accepted.HandedOver = true
		return accepted, nil
	case state.Status == "PUBLISH_COMPLETE":
		return p.completed(accepted, state.postID())
	case !strings.HasSuffix(state.Status, "FAILED"):
		return accepted, platforms.Errorf(platforms.Pending, "TikTok is processing the post.")
	case accepted.HandedOver || !worthRetrying(state.Reason):
		return accepted, platforms.Errorf(platforms.Rejected, "%s", failure(state.Reason))
	}
	p.Forget()
	again := platforms.Errorf(platforms.Absent, "%s", failure(state.Reason))
	if isDailyCap(state.Reason) {
		return accepted, again.After(duration.Day)
	}
	return accepted, again.After(time.Minute)
}

func worthRetrying(reason string) bool {
	return reason == "internal" || strings.HasSuffix(reason, "_pull_failed") || isDailyCap(reason)
}

func failure(reason string) string {
	named := fault.Clip(cmp.Or(reason, "no reason given"), 100)
	return strings.TrimSpace("TikTok did not publish the post: " + named + ". " + advice[reason])
}

func (p posting) completed(accepted platforms.Receipt, postID string) (platforms.Receipt, error) {
	receipt := p.published(accepted.Ref, postID)
	if postID != "" || p.chosen.Direct && p.chosen.Privacy != public {
		return receipt, nil
	}
	since, err := platforms.Step(p.Job, "await moderation", func() (time.Time, error) { return time.Now(), nil })
	if err == nil && time.Since(since) < moderation {
		err = platforms.Errorf(platforms.Pending, "TikTok has the post, and is moderating it.")
	}
	if p.chosen.Direct {
		receipt.Warning = "TikTok had not made the post public after an hour of moderation. Check it in the app."
	}
	return receipt, err
}

// noticed names a post by its publish_id until it has an id of its own.
func noticed(account platforms.Account, hasVideo bool, notice platforms.Notice) platforms.Receipt {
	receipt := platforms.Receipt{ID: cmp.Or(notice.ID, notice.Ref), Ref: notice.Ref}
	if profile := profileOf(account); profile != "" && notice.ID != "" {
		kind := "/photo/"
		if hasVideo {
			kind = "/video/"
		}
		receipt.URL = profile + kind + url.PathEscape(notice.ID)
	}
	return receipt
}

func (p posting) published(publishID, postID string) platforms.Receipt {
	return noticed(p.Account, p.HasVideo(), platforms.Notice{Ref: publishID, ID: postID})
}

func profileOf(account platforms.Account) string {
	if username := platforms.FactsOf[facts](account).Username; username != "" {
		return "https://www.tiktok.com/@" + url.PathEscape(username)
	}
	return ""
}

// permalink falls back on the creator's profile for a post that has no public address.
func (p posting) permalink(ctx context.Context, published platforms.Receipt) (string, error) {
	postID, err := postIDOf(ctx, p.Actor, published.ID)
	if err != nil || postID == "" {
		return profileOf(p.Account), err
	}
	if address := p.published(published.Ref, postID).URL; address != "" {
		return address, nil
	}
	var first [1]video
	err = queryVideos(ctx, p.Actor, []string{postID}, &first)
	return first[0].ShareURL, err
}

// postIDOf turns a Receipt.ID into the public post's id, or "" if there is none.
func postIDOf(ctx context.Context, s *platforms.Actor, id string) (string, error) {
	if strings.Trim(id, "0123456789") == "" {
		return id, nil
	}
	state, err := fetchStatus(ctx, optional(s), id)
	return state.postID(), err
}

const allowedSkew = 5 * time.Minute

func webhook(env platforms.Env, header http.Header, body []byte) (platforms.Notice, error) {
	if err := verify(env.Setting("tiktok_client_secret"), header.Get("TikTok-Signature"), body); err != nil {
		return platforms.Notice{}, err
	}
	var name, content string // the content is JSON inside a string
	if json.Unmarshal(body, &platforms.Members{"event": &name, "content": &content}) != nil {
		return platforms.Notice{}, platforms.Errorf(platforms.Refused, "The body is not a TikTok event.")
	}
	failed := name == "post.publish.failed"
	if !failed && name != "post.publish.complete" && name != "post.publish.publicly_available" {
		return platforms.Notice{}, nil
	}
	var publishID, postID, reason string
	details := &platforms.Members{"publish_id": &publishID, "post_id": (*platforms.ID)(&postID), "reason": &reason}
	switch {
	case json.Unmarshal([]byte(content), details) != nil:
		return platforms.Notice{}, platforms.Errorf(platforms.Refused, "The event's content could not be read.")
	case !failed:
		return platforms.Notice{Ref: publishID, ID: postID}, nil
	case worthRetrying(reason):
		// A notice would end the post; the next poll starts it again.
		return platforms.Notice{}, nil
	}
	return platforms.Notice{Ref: publishID, Failure: failure(reason)}, nil
}

// verify checks a header of the form t=<unix time>,s=<hex>.
func verify(secret, signature string, body []byte) error {
	if secret == "" {
		return platforms.Errorf(platforms.Refused, "The signature cannot be checked, since tiktok_client_secret is not set.")
	}
	fields := map[string]string{}
	for field := range strings.SplitSeq(signature, ",") {
		name, value, _ := strings.Cut(strings.TrimSpace(field), "=")
		fields[name] = value
	}
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(fields["t"] + "."))
	mac.Write(body)
	if given, err := hex.DecodeString(fields["s"]); err != nil || !hmac.Equal(given, mac.Sum(nil)) {
		return platforms.Errorf(platforms.Refused, "TikTok-Signature is missing or wrong.")
	}
	if at, err := strconv.ParseInt(fields["t"], 10, 64); err != nil || time.Since(time.Unix(at, 0)).Abs() > allowedSkew {
		return platforms.Errorf(platforms.Refused, "TikTok-Signature's time is over five minutes from this machine's clock.")
	}
	return nil
}

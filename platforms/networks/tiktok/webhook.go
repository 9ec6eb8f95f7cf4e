package tiktok

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"time"

	"postern/platforms"
)

const allowedSkew = 5 * time.Minute

func webhook(env platforms.Env, header http.Header, body []byte) (platforms.Notice, error) {
	if err := verify(env.Setting("tiktok_client_secret"), header.Get("TikTok-Signature"), body); err != nil {
		return platforms.Notice{}, err
	}
	var event struct {
		Name string `json:"event"`
		// Content is JSON inside a string.
		Content string `json:"content"`
	}
	if json.Unmarshal(body, &event) != nil {
		return platforms.Notice{}, platforms.Errorf(platforms.Refused, "The body is not a TikTok event.")
	}
	failed := event.Name == "post.publish.failed"
	if !failed && event.Name != "post.publish.complete" && event.Name != "post.publish.publicly_available" {
		return platforms.Notice{}, nil
	}
	var content struct {
		PublishID string       `json:"publish_id"`
		PostID    platforms.ID `json:"post_id"`
		Reason    string       `json:"reason"`
	}
	switch {
	case json.Unmarshal([]byte(event.Content), &content) != nil:
		return platforms.Notice{}, platforms.Errorf(platforms.Refused, "The event's content could not be read.")
	case !failed:
		return platforms.Notice{Ref: content.PublishID, ID: string(content.PostID)}, nil
	case worthRetrying(content.Reason):
		// A notice would end the post; the next poll starts it again.
		return platforms.Notice{}, nil
	}
	return platforms.Notice{Ref: content.PublishID, Failure: failure(content.Reason)}, nil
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

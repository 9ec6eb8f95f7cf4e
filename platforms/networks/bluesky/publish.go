package bluesky

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"time"

	"postern/platforms"
)

const postType = "app.bsky.feed.post"

// record is a post. The server refuses a null, so what is unused is left out.
type record struct {
	Type      string      `json:"$type"`
	Text      string      `json:"text"`
	CreatedAt time.Time   `json:"createdAt"`
	Langs     []string    `json:"langs,omitempty"`
	Labels    *selfLabels `json:"labels,omitempty"`
	Facets    []facet     `json:"facets,omitempty"`
	Embed     *embed      `json:"embed,omitempty"`
	Reply     *replyRef   `json:"reply,omitempty"`
}

type selfLabels struct {
	Type   string      `json:"$type"`
	Values []selfLabel `json:"values"`
}

type selfLabel struct {
	Value string `json:"val"`
}

type replyRef struct {
	Root   strongRef `json:"root"`
	Parent strongRef `json:"parent"`
}

// strongRef names one version of a record. A receipt holds it as ID and Ref.
type strongRef struct {
	URI string `json:"uri"`
	CID string `json:"cid"`
}

func (r strongRef) isWhole() bool { return r.URI != "" && r.CID != "" }

type putRecord struct {
	Repo       string `json:"repo"`
	Collection string `json:"collection"`
	Key        string `json:"rkey"`
	// A literal null means that the key must be free. Left out, the write would overwrite.
	Swap   *string `json:"swapRecord"`
	Record record  `json:"record"`
}

const recordStep = "write record"

func prepare(ctx context.Context, job *platforms.Job) (platforms.Delivery, error) {
	// Feeds sort by createdAt, so a record that was held up would appear far down them.
	earlier, composed := platforms.Stored[record](job, recordStep)
	unsent := job.Sent().IsZero()
	if composed && unsent && time.Since(earlier.CreatedAt) > time.Minute {
		job.Forget(recordStep)
	}
	post, err := platforms.Step(job, recordStep, func() (record, error) { return compose(ctx, job) })
	if err != nil {
		return platforms.Delivery{}, err
	}
	api, did, key := pds(job.Session), job.Account.RemoteID, recordKey(job.Started, job.Key)
	return platforms.Delivery{
		Idempotent: true, // the server holds one record for each key
		Send: func(ctx context.Context) (platforms.Receipt, error) {
			var written strongRef
			body := platforms.JSON(putRecord{Repo: did, Collection: postType, Key: key, Record: post})
			err := api.Post(ctx, "com.atproto.repo.putRecord", body, &written)
			return receiptOf(job, written), job.Expect(err, "post id", written.isWhole())
		},
		Find: func(ctx context.Context) (platforms.Receipt, error) {
			var written strongRef
			query := platforms.Values("repo", did, "collection", postType, "rkey", key)
			reply, err := api.Do(ctx, platforms.Request{Path: "com.atproto.repo.getRecord", Query: query, Anonymous: true}, &written)
			if err != nil && failureOf(reply).Code == "RecordNotFound" {
				err = platforms.Errorf(platforms.Absent, "Bluesky does not have the post.")
			}
			return receiptOf(job, written), job.Expect(err, "post id", written.isWhole())
		},
	}, nil
}

func compose(ctx context.Context, job *platforms.Job) (post record, err error) {
	chosen := platforms.OptionsOf[options](job.Options)
	post = record{Type: postType, Text: job.Text, Langs: chosen.Langs}
	if post.Facets, err = resolveFacets(ctx, job); err != nil {
		return post, err
	}
	switch {
	case job.HasVideo():
		post.Embed, err = embedVideo(ctx, job)
	case len(job.Media) > 0:
		post.Embed, err = embedImages(ctx, job)
	case chosen.LinkCard == nil || *chosen.LinkCard:
		post.Embed, err = embedCard(ctx, job, post.Facets)
	}
	if len(chosen.Labels) > 0 {
		post.Labels = &selfLabels{Type: "com.atproto.label.defs#selfLabels"}
		for _, label := range labels {
			if slices.Contains(chosen.Labels, label) {
				post.Labels.Values = append(post.Labels.Values, selfLabel{label})
			}
		}
	}
	if parent, replies := job.Parent(); replies {
		root := job.Earlier[0]
		post.Reply = &replyRef{Root: strongRef{root.ID, root.Ref}, Parent: strongRef{parent.ID, parent.Ref}}
	}
	post.CreatedAt = time.Now().UTC().Truncate(time.Millisecond)
	return post, err
}

// recordKey makes a TID of the millisecond at which the part was first tried.
// The microseconds and the ten clock bits come from its key, which keeps
// apart the parts that start together.
func recordKey(started time.Time, key string) string {
	hash := sha256.Sum256([]byte(key))
	spread := int64(binary.BigEndian.Uint32(hash[:]))
	return tid(started.UnixMilli()*1000+spread>>10%1000, spread%1024)
}

func tid(microseconds, clock int64) string {
	const digits = "234567abcdefghijklmnopqrstuvwxyz"
	var text [13]byte
	for i, value := len(text)-1, microseconds<<10|clock; i >= 0; i, value = i-1, value>>5 {
		text[i] = digits[value&31]
	}
	return string(text[:])
}

package meta

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"postern/platforms"
)

// Containers is how Instagram and Threads publish: a container is made, which
// no one sees; the network processes it; then one request makes it public.
type Containers struct {
	Job *platforms.Job
	API platforms.API
	// Get reads containers and posts.
	Get Getter
	// Make and Publish are edges of the account. StatusFields are a container's.
	Make, Publish, StatusFields string
	// Listing shows the post once it is public. A story has none.
	Listing *Listing
}

// Container describes a container to make.
type Container struct {
	Form url.Values
	// Media is pulled by the network from a link, unless Upload is set.
	Media  *platforms.Media
	Upload bool
	// Children are a carousel's items.
	Children []Container
}

// Prepare makes the container, waits until it is ready, and says how to publish it.
func (c Containers) Prepare(ctx context.Context, post Container) (platforms.Delivery, error) {
	if err := c.releaseRefusal(); err != nil {
		return platforms.Delivery{}, err
	}
	if len(post.Children) > 0 {
		children, err := c.children(ctx, post.Children)
		if err != nil {
			return platforms.Delivery{}, err
		}
		post.Form.Set("children", strings.Join(children, ","))
	}
	id, err := c.create(ctx, wholePost, post)
	if err != nil {
		return platforms.Delivery{}, err
	}
	ready, err := c.await(ctx, wholePost, id)
	return platforms.Delivery{
		Send:      func(ctx context.Context) (platforms.Receipt, error) { return c.send(ctx, id, ready) },
		Find:      func(ctx context.Context) (platforms.Receipt, error) { return c.find(ctx, id) },
		Permalink: Permalink(c.Get, "permalink"),
	}, err
}

const wholePost = "container"

// All children are made before any is awaited, so that the network processes them together.
func (c Containers) children(ctx context.Context, children []Container) (ids []string, err error) {
	name := func(i int) string { return fmt.Sprintf("item %d", i+1) }
	ids = make([]string, len(children))
	for i, child := range children {
		child.Form.Set("is_carousel_item", "true")
		if ids[i], err = c.create(ctx, name(i), child); err != nil {
			return nil, err
		}
	}
	for i, id := range ids {
		if _, err := c.await(ctx, name(i), id); err != nil {
			return nil, err
		}
	}
	return ids, nil
}

func (c Containers) create(ctx context.Context, name string, container Container) (string, error) {
	slot, err := platforms.Step(c.Job, "create "+name, func() (Slot, error) {
		if err := c.attach(container); err != nil {
			return Slot{}, err
		}
		var made struct {
			ID  platforms.ID
			URI string
		}
		if err := c.API.Post(ctx, Path(c.Job.Account.RemoteID, c.Make), platforms.Form(container.Form), &made); err != nil {
			return Slot{}, err
		}
		id, err := Required(c.Job.Session, made.ID)
		return Slot{ID: id, URL: made.URI, StatusField: "video_status"}, err
	})
	if err == nil && container.Upload {
		err = Upload(ctx, c.Get, c.Job, "upload "+name, slot, *container.Media)
	}
	return slot.ID, err
}

// attach says in the form where the media comes from.
func (c Containers) attach(container Container) error {
	if container.Upload {
		container.Form.Set("upload_type", "resumable")
	}
	if container.Upload || container.Media == nil {
		return nil
	}
	field := "image_url"
	if container.Media.IsVideo() {
		field = "video_url"
	}
	link, err := c.Job.Link(*container.Media)
	container.Form.Set(field, link)
	return err
}

func awaitStep(name string) string { return "process " + name }

// await returns the time at which the container was found ready.
func (c Containers) await(ctx context.Context, name, id string) (time.Time, error) {
	return platforms.Step(c.Job, awaitStep(name), func() (time.Time, error) {
		state, reason, err := c.status(ctx, id)
		label := c.Job.Network.Label
		switch {
		case err != nil:
		case state == "EXPIRED":
			err = platforms.Errorf(platforms.Stale, "%s let the %s expire.", label, name)
		case state == "ERROR":
			err = processingFailure(label, name, reason)
		case state != "FINISHED":
			err = platforms.Errorf(platforms.Pending, "%s is processing the %s.", label, name)
		}
		return time.Now(), err
	})
}

func (c Containers) status(ctx context.Context, id string) (state, reason string, err error) {
	// Instagram has the state in status_code and the reason in status; Threads, in status and error_message.
	var reply struct {
		StatusCode   string `json:"status_code"`
		Status       string `json:"status"`
		ErrorMessage string `json:"error_message"`
	}
	err = c.Get(ctx, Path(id), Fields(c.StatusFields), &reply)
	return cmp.Or(reply.StatusCode, reply.Status), cmp.Or(reply.ErrorMessage, reply.Status), err
}

var subcodeInText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b\d{7}\b`) })

// Instagram's reason holds a subcode; Threads' is a name.
func processingFailure(label, name, reason string) *platforms.Error {
	subcode, _ := strconv.Atoi(subcodeInText().FindString(reason))
	kind, known := subcodes[subcode]
	if known && kind != platforms.Refused || reason == "FAILED_DOWNLOADING_VIDEO" || reason == "UNKNOWN" {
		kind = platforms.Stale
	} else {
		kind = platforms.Refused
	}
	return platforms.Errorf(kind, "%s could not process the %s: %s.", label, name,
		strings.TrimRight(reason, ". ")).Advise(advice[subcode])
}

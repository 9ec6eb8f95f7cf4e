package jobs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"postern/internal/service/folder"
)

const heartbeatTimeout = 10 * time.Second

// beat calls heartbeat_url if the process is healthy. It is the silence that tells a monitor, so that works when nothing here does.
func (r *runner) beat(ctx context.Context) error {
	values := r.app.Settings.Latest()
	// A restored copy publishes nothing, and must not answer for its original.
	if values.HeartbeatURL == nil || values.RestoreCause != "" {
		return nil
	}
	if err := r.app.CheckHealth(); err != nil {
		r.app.Logger.Warn("heartbeat_url was not called", "reason", err)
		return nil
	}
	err := r.callMonitor(ctx, values.HeartbeatURL)
	if err == nil {
		r.app.PutTrouble(folder.Heartbeat, "")
	} else if ctx.Err() == nil {
		r.app.PutTrouble(folder.Heartbeat, err.Error())
	}
	return err
}

func (r *runner) callMonitor(ctx context.Context, address *url.URL) error {
	ctx, cancel := context.WithTimeout(ctx, heartbeatTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return errors.New("heartbeat_url is not an address")
	}
	response, err := r.app.Accounts.Env.Guarded.Do(request)
	// The client's error quotes the URL, which is a secret.
	if failed, is := errors.AsType[*url.Error](err); is {
		err = failed.Err
	}
	if err != nil {
		return fmt.Errorf("call heartbeat_url: %w", err)
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, 4<<10) // so that the connection can be used again
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("heartbeat_url answered %d", response.StatusCode)
	}
	return nil
}

package instagram

import (
	"context"

	"postern/platforms"
	"postern/platforms/meta"
)

// ContainerStatus reads how far a container has come: IN_PROGRESS, FINISHED, PUBLISHED, EXPIRED, or ERROR with a reason.
func ContainerStatus(ctx context.Context, s *platforms.Session, id string) (state, reason string, err error) {
	var container struct {
		State  string `json:"status_code"`
		Reason string `json:"status"`
	}
	err = getter(s)(ctx, meta.Path(id), meta.Fields("status_code,status"), &container)
	return container.State, container.Reason, err
}

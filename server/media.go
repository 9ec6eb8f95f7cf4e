package server

import (
	"net/http"
	"time"

	"postern/internal/app"
	"postern/internal/service/media"
	"postern/server/httpapi"
	"postern/server/scheduler"
)

// upload takes the file that an upload URL was made for. The URL is its own authority.
func (s *Server) upload(w http.ResponseWriter, r *http.Request) {
	connection := http.NewResponseController(w)
	content := media.Paced(r.Body, func(deadline time.Time) { _ = connection.SetReadDeadline(deadline) })
	stored, err := s.app.Upload(r.Context(), s.auth.Origin(w, r), r.PathValue("token"), app.Stream{Content: content, Size: r.ContentLength})
	if err != nil {
		s.fail(w, r, err)
		return
	}
	httpapi.JSON(w, http.StatusOK, scheduler.ShowAttached(stored))
}

// pull serves a file to the network that was given its signed link.
func (s *Server) pull(w http.ResponseWriter, r *http.Request) {
	file, err := s.app.Media.OpenLink(r.URL.Query())
	if err != nil {
		s.fail(w, r, err)
		return
	}
	defer file.Close()
	content, mimeType, err := media.Outgoing(file)
	if err != nil {
		s.fail(w, r, err)
		return
	}
	w.Header().Set("Content-Type", mimeType)
	w.Header().Set("Cache-Control", "private, no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	http.ServeContent(w, r, "", time.Time{}, content)
}

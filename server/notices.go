package server

import (
	"net/http"

	"postern/internal/lib/fault"
	"postern/platforms"
	"postern/server/httpapi"
)

// routeNotices adds the addresses at which networks report on posts.
func (s *Server) routeNotices() {
	for _, network := range s.app.Networks {
		if network.Webhook != nil {
			s.routes.HandleFunc("POST /api/webhooks/"+network.Name+"/publish", func(w http.ResponseWriter, r *http.Request) { s.takeNotice(w, r, network) })
		}
	}
}

func (s *Server) takeNotice(w http.ResponseWriter, r *http.Request, network *platforms.Network) {
	body, err := httpapi.ReadBody(r)
	if err == nil {
		// The secret may have been set a moment ago.
		_, err = s.app.Settings.Load(s.app.Store.Reader)
	}
	if err != nil {
		s.fail(w, r, err)
		return
	}
	notice, err := network.Webhook(s.app.Accounts.Env, r.Header, body)
	if err != nil {
		s.fail(w, r, fault.New(fault.Invalid, "%v", err))
		return
	}
	if err := s.app.Posts.TakeNotice(network.Name, notice); err != nil {
		s.fail(w, r, err)
		return
	}
	httpapi.JSON(w, http.StatusOK, struct {
		Received bool `json:"received"`
	}{true})
}

package server

import "postern/server/rest"

func (s *Server) routeREST() { rest.Route(s.routes, s.auth, s.version) }

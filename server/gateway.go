package server

import "postern/server/gateway"

func (s *Server) routeGateway() {
	g := gateway.New(s.auth)
	s.closers = append(s.closers, g.Close)
	s.routes.HandleFunc(gateway.Path, g.ServeMCP)
	s.routes.HandleFunc(gateway.Path+"/{$}", g.ServeMCP)
	s.routes.HandleFunc(gateway.AdminPath, g.ServeAdmin)
}

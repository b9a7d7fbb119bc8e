package web

import "net/http"

func showHealth(c *call) error { return c.text(http.StatusOK, "ok") }

func (s *Server) showReadiness(c *call) error {
	if err := s.db.Ping(c.Context()); err != nil {
		s.log.Error("the database cannot be read", "error", err)
		return c.text(http.StatusServiceUnavailable, "the database cannot be read")
	}
	if fault := s.gradingFault(); fault != nil {
		return c.text(http.StatusServiceUnavailable, fault.Error())
	}
	return c.text(http.StatusOK, "ready")
}

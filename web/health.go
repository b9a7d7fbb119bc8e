package web

import "net/http"

func showHealth(c *call) error { return c.text(http.StatusOK, "ok") }

func (s *Server) showReadiness(c *call) error {
	if fault := s.databaseFault(c.Context()); fault != "" {
		return c.text(http.StatusServiceUnavailable, fault)
	}
	if warm, _, _ := s.queue.Load(); !warm {
		return c.text(http.StatusServiceUnavailable, "the grader is warming up")
	}
	return c.text(http.StatusOK, "ready")
}

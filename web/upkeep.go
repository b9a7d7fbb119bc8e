package web

import (
	"fmt"

	"stalemate/web/gradebook"
	"stalemate/web/permission"
	"stalemate/web/view"
)

func (s *Server) showUpkeep(c *call) error {
	scope := permission.People(c.User)
	removed, err := gradebook.Removed(c.Context(), s.db, scope, c.Course)
	if err != nil {
		return err
	}
	changed, err := gradebook.Outdated(c.Context(), s.db, scope, c.Course)
	if err != nil {
		return err
	}
	_, running, waiting := s.queue.Load()
	return c.render(view.Upkeep(view.UpkeepPage{
		Reloadable: s.loadCourse != nil, Reloaded: c.URL.Query().Has("reloaded") && c.LoadProblem == "",
		Removed: removed, Changed: changed, Grading: running + waiting,
	}))
}

func (s *Server) regrade(c *call) error {
	exercise, err := c.exercise()
	if err != nil {
		return err
	}
	if err := s.db.Regrade(c.Context(), permission.People(c.User), exercise.ID, exercise.Hash); err != nil {
		return fmt.Errorf("queue a regrade of %s: %w", exercise.ID, err)
	}
	s.queue.Wake()
	return c.redirect("/teach/course")
}

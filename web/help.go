package web

import (
	"net/http"

	"stalemate/exercises/message"
	"stalemate/web/view"
)

func (s *Server) openHint(c *call) error {
	exercise, err := c.exercise()
	if err != nil {
		return err
	}
	if err := s.db.OpenHint(c.Context(), c.User.ID, exercise.ID, min(c.number("hint"), len(exercise.In(c.Language).Hints))); err != nil {
		return err
	}
	page, err := s.exercisePage(c, exercise)
	if err != nil {
		return err
	}
	return c.fragmentOr(exercise.URL()+"#ui-hints", view.Hints(page))
}

func (s *Server) giveUp(c *call) error {
	exercise, err := c.exercise()
	if err != nil {
		return err
	}
	page, err := s.exercisePage(c, exercise)
	if err != nil {
		return err
	}
	if !page.WithheldUntil.IsZero() {
		return refuse(http.StatusForbidden, message.New("Your cohort sees this solution once the lesson is due."))
	}
	if err := s.db.OpenSolution(c.Context(), c.User.ID, exercise.ID); err != nil {
		return err
	}
	if page.Help, err = s.db.Help(c.Context(), c.User.ID, exercise.ID); err != nil {
		return err
	}
	return c.fragmentOr(exercise.URL()+"#ui-solution", view.Solution(page))
}

func showKit(c *call) error { return c.render(view.Kit()) }

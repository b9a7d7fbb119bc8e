package web

import (
	"cmp"
	"net/http"

	"stalemate/exercises/message"
	"stalemate/grader"
)

func (s *Server) compileDraft(c *call) error {
	exercise, source, err := c.exerciseAndSource()
	if err != nil {
		return err
	}
	report, err := s.grader.Compile(c.Context(), grader.NewJob(exercise.Exercise, source))
	if err != nil {
		return err
	}
	problems := append([]grader.Diagnostic{}, report.Diagnostics...)
	if report.Status != grader.Passed && len(problems) == 0 {
		problems = append(problems, grader.Diagnostic{Message: report.Message})
	}
	for i, d := range problems {
		if d.Hint != "" {
			problems[i].Hint = c.Say(message.Message{Key: d.Hint})
		}
	}
	return c.json(http.StatusOK, problems)
}

func (s *Server) formatDraft(c *call) error {
	_, source, err := c.exerciseAndSource()
	if err != nil {
		return err
	}
	formatted, err := grader.Format(source)
	if err != nil {
		return refuse(http.StatusUnprocessableEntity, message.New("This cannot be formatted. Mend its syntax errors first, and keep it under %d KiB.", grader.MaxSourceBytes>>10))
	}
	return c.json(http.StatusOK, formatted)
}

func (s *Server) downloadExercise(c *call) error {
	exercise, err := c.exercise()
	if err != nil {
		return err
	}
	draft, err := s.db.Draft(c.Context(), c.User.ID, exercise.ID)
	if err != nil {
		return err
	}
	c.attach(exercise.ID+".zip", "application/zip")
	return exercise.WriteZip(c.w, cmp.Or(draft.Source, exercise.Starter))
}

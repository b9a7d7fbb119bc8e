package web

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"stalemate/exercises/message"
	"stalemate/grader"
	"stalemate/lessons"
	"stalemate/storage"
	"stalemate/web/attempts"
	"stalemate/web/gradebook"
	"stalemate/web/view"
)

// resultPatience is how long a request waits for a report before it shows the place in line.
const resultPatience = time.Second

func (s *Server) showExercise(c *call) error {
	exercise, err := c.exercise()
	if err != nil {
		return err
	}
	if exercise.ID != c.param("exercise") {
		return c.redirect(exercise.URL())
	}
	page, err := s.exercisePage(c, exercise)
	if err != nil {
		return err
	}
	if len(page.Attempts) > 0 {
		state, err := s.queue.State(c.Context(), c.User.ID, page.Attempts[0].ID)
		if err != nil {
			return err
		}
		page.Latest = &state
	}
	if base := c.Course.Exercise(exercise.BuildsOn); base != nil && !page.Passed() {
		if page.EarlierSolution, err = s.lastPass(c, base); err != nil {
			return err
		}
	}
	return c.render(view.Exercise(page))
}

// lastPass returns the viewer's latest passing source, or "" if there is none.
func (s *Server) lastPass(c *call, exercise *lessons.Exercise) (string, error) {
	all, err := s.db.Attempts(c.Context(), c.User.ID, exercise.ID)
	i := slices.IndexFunc(all, func(a storage.Attempt) bool { return a.Status == string(grader.Passed) })
	if i < 0 {
		return "", err
	}
	pass, err := s.db.Attempt(c.Context(), c.User.ID, all[i].ID)
	return pass.Source, err
}

func (s *Server) exercisePage(c *call, exercise *lessons.Exercise) (*view.ExercisePage, error) {
	ctx, page := c.Context(), &view.ExercisePage{Exercise: exercise, Page: exercise.In(c.Language)}
	var errs [5]error
	var cohort storage.Cohort
	page.Draft, errs[0] = s.db.Draft(ctx, c.User.ID, exercise.ID)
	page.Help, errs[1] = s.db.Help(ctx, c.User.ID, exercise.ID)
	page.Attempts, errs[2] = s.db.Attempts(ctx, c.User.ID, exercise.ID)
	page.Kept, errs[3] = s.db.KeptDrafts(ctx, c.User.ID, exercise.ID)
	if cohort, errs[4] = s.db.Cohort(ctx, c.User.CohortID); !c.Teaches() {
		page.WithheldUntil = gradebook.WithheldUntil(cohort, exercise, s.db.Now())
	}
	if page.Draft.Revision == 0 {
		page.Draft.Source = exercise.Starter
	}
	return page, errors.Join(errs[:]...)
}

func (c *call) source() (string, error) {
	source := c.field("source")
	if len(source) > grader.MaxSourceBytes {
		return "", refuse(http.StatusRequestEntityTooLarge, message.New("The file is larger than the limit of %d KiB.", grader.MaxSourceBytes>>10))
	}
	return source, nil
}

func (c *call) exerciseAndSource() (*lessons.Exercise, string, error) {
	exercise, err := c.exercise()
	if err != nil {
		return nil, "", err
	}
	source, err := c.source()
	return exercise, source, err
}

// storeDraft reports a conflict if the form was based on an older draft than the stored one.
func (s *Server) storeDraft(c *call, exercise *lessons.Exercise, source string) (stored storage.Draft, conflict bool, err error) {
	edit := storage.Draft{Exercise: exercise.ID, Source: source, Revision: c.number("revision")}
	stored, err = s.db.SaveDraft(c.Context(), c.User.ID, edit, c.PostForm.Has("keep"))
	return stored, stored.Source != source, err
}

func (s *Server) saveDraft(c *call) error {
	exercise, source, err := c.exerciseAndSource()
	if err != nil {
		return err
	}
	stored, conflict, err := s.storeDraft(c, exercise, source)
	switch {
	case err != nil:
		return err
	case conflict && c.fromScript():
		return c.json(http.StatusConflict, map[string]any{"revision": stored.Revision, "newer": stored.Source})
	case conflict:
		return refuse(http.StatusConflict, message.New("A newer draft was saved from another tab or computer. Yours is kept in the exercise's history."))
	case c.fromScript():
		return c.json(http.StatusOK, map[string]any{"revision": stored.Revision})
	}
	return c.redirect(exercise.URL())
}

func (s *Server) submitAttempt(c *call) error {
	exercise, source, err := c.exerciseAndSource()
	if err != nil {
		return err
	}
	if !c.fromScript() {
		if _, _, err := s.storeDraft(c, exercise, source); err != nil {
			return err
		}
	}
	id, err := s.queue.Submit(c.Context(), c.User.ID, exercise, source)
	if errors.Is(err, storage.ErrTooManyWaiting) {
		return refuse(http.StatusTooManyRequests, message.New("Your earlier attempts are still waiting. Check again when one of them is done."))
	} else if err != nil {
		return err
	}
	return s.answerWithResult(c, exercise, id)
}

func (s *Server) showAttempt(c *call) error {
	exercise, err := c.exercise()
	if err != nil {
		return err
	}
	return s.answerWithResult(c, exercise, c.id("attempt"))
}

func (s *Server) answerWithResult(c *call, exercise *lessons.Exercise, id int64) error {
	ctx, cancel := context.WithTimeout(c.Context(), resultPatience)
	defer cancel()
	state, err := s.queue.Await(ctx, c.User.ID, id)
	if err != nil {
		return err
	}
	if state.Exercise != exercise.ID {
		return errNotFound
	}
	page := &view.ExercisePage{Exercise: exercise}
	if state.Stage == attempts.Done {
		if page, err = s.exercisePage(c, exercise); err != nil {
			return err
		}
	}
	page.Latest = &state
	return c.fragmentOr(exercise.URL()+"#ui-result", view.Checked(page))
}

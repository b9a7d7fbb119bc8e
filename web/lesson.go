package web

import (
	"errors"
	"net/http"
	"strings"

	"stalemate/exercises/message"
	"stalemate/lessons"
	"stalemate/storage"
	"stalemate/web/gradebook"
	"stalemate/web/view"
)

func (s *Server) showCourse(c *call) error {
	var page view.CoursePage
	var errs [3]error
	if c.User != nil {
		page.Record, errs[0] = gradebook.Record(c.Context(), s.db, c.User.ID)
		page.Cohort, errs[1] = s.db.Cohort(c.Context(), c.User.CohortID)
		page.Deck, errs[2] = gradebook.OpenDeck(c.Context(), s.db, c.Course, c.User.ID)
	}
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	return c.render(view.Course(page))
}

func (s *Server) showLesson(c *call) error {
	page, sheet, err := s.lessonPage(c)
	if err != nil {
		return err
	}
	lesson := page.Lesson
	if lesson.ID != c.param("lesson") {
		return c.redirect(strings.TrimSuffix(lesson.URL()+"?"+c.URL.RawQuery, "?"))
	}
	if page.Query = c.URL.Query(); sheet != nil && sheet.HasNotes {
		if page.Notes, err = s.db.LessonNotes(c.Context(), c.User.ID, lesson.ID); err != nil {
			return err
		}
	}
	if c.User != nil && c.User.LastLesson != lesson.ID {
		// A full disk must not stop anyone from reading.
		if err := s.db.SetLastLesson(c.Context(), c.User.ID, lesson.ID); err != nil {
			s.log.Warn("a learner's place was not recorded", "error", err)
		}
	}
	return c.render(view.Lesson(page))
}

// lessonPage loads what every part of the path's lesson needs. The sheet is nil for a visitor.
func (s *Server) lessonPage(c *call) (*view.LessonPage, *gradebook.Sheet, error) {
	lesson, err := c.lesson()
	if err != nil {
		return nil, nil, err
	}
	page := &view.LessonPage{Lesson: lesson, Page: lesson.In(c.Language), Run: s.patientRunner(c)}
	if c.User == nil {
		return page, nil, nil
	}
	sheet, err := gradebook.OpenSheet(c.Context(), s.db, c.User.ID, lesson)
	page.Record, page.Answers, page.Due = sheet.Record, sheet.Latest, sheet.Due
	return page, sheet, err
}

func (s *Server) answerQuestion(c *call) error {
	page, sheet, err := s.lessonPage(c)
	if err != nil {
		return err
	}
	q, err := found(page.Page.Question(c.param("question")))
	if err != nil {
		return err
	}
	response := c.response()
	err = sheet.Answer(c.Context(), q, response)
	form := page.QuestionForm(q)
	if reason, unmarkable := errors.AsType[message.Message](err); unmarkable {
		form.Response, form.Problem = response, reason
		return c.renderStatus(http.StatusUnprocessableEntity, view.QuestionAgain(form, c.fromScript()))
	} else if err != nil {
		return err
	}
	return c.fragmentOr(page.Lesson.URL()+"#"+form.ID(), view.Answered(page, form))
}

func (c *call) response() lessons.Response {
	r := lessons.Response{Chosen: c.PostForm["option"], Texts: c.PostForm["text"], GiveUp: c.PostForm.Has("give-up"), Places: map[string]string{}}
	for name := range c.PostForm {
		if key, ok := strings.CutPrefix(name, "place-"); ok {
			r.Places[key] = c.PostForm.Get(name)
		}
	}
	return r
}

func (s *Server) markRead(c *call) error {
	lesson, err := c.lesson()
	if err != nil {
		return err
	}
	if err := s.db.MarkRead(c.Context(), c.User.ID, lesson.ID, c.field("read") != "no"); err != nil {
		return err
	}
	page, sheet, err := s.lessonPage(c)
	if err != nil {
		return err
	}
	if err := sheet.RecordCompletion(c.Context(), storage.At(s.db.Now())); err != nil {
		return err
	}
	return c.fragmentOr(lesson.URL()+"#ui-progress", view.LessonProgress(page))
}

func (s *Server) retake(c *call) error {
	lesson, err := c.lesson()
	if err != nil {
		return err
	}
	if err := s.db.Retake(c.Context(), c.User.ID, lesson.ID); err != nil {
		return err
	}
	address := lesson.URL()
	if questions := lesson.Original().Questions; len(questions) > 0 {
		address += "#q-" + questions[0].ID
	}
	return c.redirect(address)
}

func (s *Server) showImage(c *call) error {
	image, ok := c.Course.Image(c.param("*"))
	if !ok || !image.Public && c.User == nil {
		return errNotFound
	}
	h := c.w.Header()
	h.Set("Content-Type", image.MediaType)
	// An SVG that is opened by itself is a document, and could hold a script.
	h.Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; sandbox")
	h.Set("Cache-Control", "private, no-cache")
	serveTagged(c, image.Data)
	return nil
}

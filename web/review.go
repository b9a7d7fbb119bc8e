package web

import (
	"errors"
	"net/http"
	"slices"

	"stalemate/exercises/message"
	"stalemate/web/gradebook"
	"stalemate/web/view"
)

func (s *Server) reviewPage(c *call) (page view.ReviewPage, err error) {
	page.Deck, err = gradebook.OpenDeck(c.Context(), s.db, c.Course, c.User.ID)
	return page, err
}

func (s *Server) turnUp(c *call, page *view.ReviewPage, card gradebook.Card) {
	page.Card, page.Lesson = card, &view.LessonPage{Lesson: card.Lesson, Page: card.Lesson.In(c.Language), Run: s.patientRunner(c)}
}

func (s *Server) showReview(c *call) error {
	page, err := s.reviewPage(c)
	if err != nil {
		return err
	}
	if len(page.Deck.Due) > 0 {
		s.turnUp(c, &page, page.Deck.Due[0])
	}
	return c.render(view.Review(page))
}

func (s *Server) answerReview(c *call) error {
	page, err := s.reviewPage(c)
	if err != nil {
		return err
	}
	// Only a due question: review must not be a way to try one before it counts.
	i := slices.IndexFunc(page.Deck.Due, func(card gradebook.Card) bool {
		return card.Lesson.ID == c.param("lesson") && card.Question == c.param("question")
	})
	if i < 0 {
		return refuse(http.StatusConflict, message.New("This question is not due for review. Reload the page for the next one."))
	}
	s.turnUp(c, &page, page.Deck.Due[i])
	c.Path = "/review"
	status, response := http.StatusOK, c.response()
	answer, err := page.Card.Review(c.Context(), s.db, c.User.ID, page.Question(), response)
	if reason, unmarkable := errors.AsType[message.Message](err); unmarkable {
		status, page.Response, page.Problem = http.StatusUnprocessableEntity, response, reason
	} else if err != nil {
		return err
	} else {
		page.Card.Latest = answer
	}
	if c.fromScript() {
		return c.renderStatus(status, view.Reviewed(page))
	}
	return c.renderStatus(status, view.Review(page))
}

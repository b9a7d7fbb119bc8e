package web

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"stalemate/exercises/message"
	"stalemate/storage"
	"stalemate/web/accounts"
	"stalemate/web/view"
)

// maxUploadBytes leaves room for the form around a roster.
const maxUploadBytes = accounts.MaxRosterBytes + 64<<10

func (c *call) readUpload() error {
	c.Body = http.MaxBytesReader(c.w, c.Body, maxUploadBytes)
	err := c.ParseMultipartForm(maxUploadBytes)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return refuse(http.StatusRequestEntityTooLarge, accounts.ErrRosterTooLarge)
	} else if err != nil {
		return errBadForm
	}
	return nil
}

// roster reads the chosen file, or else the pasted text.
func (c *call) roster() ([]accounts.Entry, error) {
	var from io.Reader = strings.NewReader(c.field("text"))
	if file, _, err := c.FormFile("file"); err == nil {
		defer file.Close()
		from = file
	}
	return accounts.ReadRoster(from)
}

// invite shows what would happen to each row, and does it once that is confirmed.
func (s *Server) invite(c *call) error {
	form := view.InviteForm{Typed: c.field("text"), Role: storage.Learner}
	if c.field("role") == string(storage.Instructor) {
		form.Role = storage.Instructor
	}
	cohort, err := c.name("cohort")
	if err != nil {
		return err
	}
	form.Cohort = cohort
	entries, err := c.roster()
	if fault, ok := errors.AsType[message.Message](err); ok {
		form.Problem = fault
		return s.renderPeople(c, http.StatusUnprocessableEntity, view.PeoplePage{Form: form})
	} else if err != nil {
		return err
	}
	plan, err := accounts.Plan(c.Context(), s.db, entries, form.Cohort)
	if err != nil {
		return fmt.Errorf("plan the import: %w", err)
	}
	if !c.PostForm.Has("confirm") {
		return c.render(view.RosterPreview(form, plan))
	}
	how := storage.Enrolment{Cohort: form.Cohort, Mail: true, Language: c.Language}
	invited, err := s.accounts.Invite(c.Context(), accounts.Newcomers(plan, form.Role), how, !s.hasMail)
	if err != nil {
		return fmt.Errorf("invite the roster: %w", err)
	}
	s.outbox.Wake()
	return s.renderPeople(c, http.StatusOK, view.PeoplePage{Invited: invited})
}

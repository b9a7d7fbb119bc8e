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
		return refuse(http.StatusRequestEntityTooLarge, accounts.ErrRosterTooLarge).at("file")
	} else if err != nil {
		return errBadForm
	}
	return nil
}

// roster reads the chosen file, or else the pasted text.
func (f *form) roster() ([]accounts.Entry, error) {
	field := "text"
	var from io.Reader = strings.NewReader(f.c.field(field))
	if file, _, err := f.c.FormFile("file"); err == nil {
		defer file.Close()
		field, from = "file", file
	}
	entries, err := accounts.ReadRoster(from)
	if fault, ok := errors.AsType[message.Message](err); ok {
		f.invalid(field, fault)
	} else if err != nil {
		return nil, fmt.Errorf("read the roster: %w", err)
	}
	return entries, f.err()
}

// invite shows what would happen to each row, and does it once that is confirmed.
func (s *Server) invite(c *call) error {
	f := c.form()
	form := view.InviteForm{Cohort: f.name("cohort", c.field("cohort")), Role: storage.Learner}
	if c.field("role") == string(storage.Instructor) {
		form.Role = storage.Instructor
	}
	entries, err := f.roster()
	if err != nil {
		return err
	}
	cohorts, err := s.cohorts(c)
	if err != nil {
		return err
	}
	if existing, ok := storage.CohortNamed(cohorts, form.Cohort); ok {
		form.Cohort = existing.Name
	}
	plan, err := accounts.Plan(c.Context(), s.db, entries, form.Cohort)
	if err != nil {
		return fmt.Errorf("plan the import: %w", err)
	}
	if !c.PostForm.Has("confirm") {
		return s.showAndKeep(c, func(c *call) error { return c.render(view.RosterPreview(form, plan)) })
	}
	how := storage.Enrolment{Cohort: form.Cohort, Mail: true, Language: c.Language}
	invited, err := s.accounts.Invite(c.Context(), accounts.Newcomers(plan, form.Role), how, !s.hasMail)
	if err != nil {
		return fmt.Errorf("invite the roster: %w", err)
	}
	s.outbox.Wake()
	return s.showAndKeep(c, func(c *call) error { return s.renderPeople(c, invited) })
}

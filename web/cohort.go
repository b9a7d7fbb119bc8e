package web

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"stalemate/exercises/message"
	"stalemate/storage"
	"stalemate/web/permission"
	"stalemate/web/records"
	"stalemate/web/view"
)

func (s *Server) cohorts(c *call) ([]storage.Cohort, error) {
	cohorts, err := s.db.Cohorts(c.Context(), permission.People(c.User))
	if err != nil {
		return nil, fmt.Errorf("list the cohorts: %w", err)
	}
	return cohorts, nil
}

func (s *Server) showCohorts(c *call) error {
	cohorts, err := s.cohorts(c)
	if err != nil {
		return err
	}
	return c.render(view.Cohorts(cohorts))
}

func (s *Server) addCohort(c *call) error {
	f := c.form()
	name := f.cohortName(c.field("name"))
	if err := f.err(); err != nil {
		return err
	}
	id, err := s.db.AddCohort(c.Context(), name)
	if err != nil {
		return fmt.Errorf("add a cohort: %w", err)
	}
	return c.redirect("/teach/cohorts/" + strconv.FormatInt(id, 10))
}

func (s *Server) cohort(c *call) (storage.Cohort, error) {
	cohort, err := s.db.Cohort(c.Context(), permission.People(c.User), c.id("cohort"))
	if err != nil {
		return cohort, fmt.Errorf("read a cohort: %w", err)
	}
	return cohort, nil
}

func (s *Server) showCohort(c *call) error {
	cohort, err := s.cohort(c)
	if err != nil {
		return err
	}
	return c.render(view.Cohort(cohort, c.URL.Query().Has("saved")))
}

func (s *Server) saveCohort(c *call) error {
	err := s.db.EditCohort(c.Context(), permission.People(c.User), c.id("cohort"), c.editCohort)
	if errors.Is(err, storage.ErrNameTaken) {
		return refuse(http.StatusUnprocessableEntity, message.New("Another cohort has that name.")).at("name")
	} else if err != nil {
		return fmt.Errorf("save a cohort: %w", err)
	}
	return c.redirect(c.URL.Path + "?saved")
}

// editCohort applies what the person changed in the form.
func (c *call) editCohort(cohort *storage.Cohort) error {
	f := c.form()
	cohort.Name = f.cohortName(f.edited("name", cohort.Name))
	cohort.WithholdSolutions = f.editedBox("withhold", cohort.WithholdSolutions)
	cohort.TimeZone = f.edited("zone", cohort.TimeZone)
	if _, err := records.Zone(cohort.TimeZone); err != nil {
		f.invalid("zone", message.New("“%s” is not a time zone. Use a name such as Europe/Sofia.", cohort.TimeZone))
	}
	// By field, not by lesson: one may have been added or renamed since the form was shown.
	for _, field := range slices.Sorted(maps.Keys(c.PostForm)) {
		id, isDate := strings.CutPrefix(field, "due-")
		lesson := c.Course.Lesson(id)
		if !isDate || lesson == nil {
			continue
		}
		date := f.edited(field, cohort.Due[lesson.ID])
		if _, err := time.Parse(time.DateOnly, date); err != nil && date != "" {
			f.invalid(field, message.New("“%s” is not a date. Write it as 2027-03-31.", date))
		}
		cohort.Due[lesson.ID] = date
	}
	return f.err()
}

func (f *form) cohortName(typed string) string {
	name := f.name("name", typed)
	if name == "" {
		f.invalid("name", message.New("Give the cohort a name."))
	}
	return name
}

func (s *Server) deleteCohort(c *call) error {
	cohort, err := s.cohort(c)
	if err != nil {
		return err
	}
	if err := s.db.DeleteCohort(c.Context(), cohort.ID); err != nil {
		return fmt.Errorf("delete a cohort: %w", err)
	}
	return c.redirect("/teach/cohorts")
}

package web

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"stalemate/exercises/message"
	"stalemate/storage"
	"stalemate/web/accounts"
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
	name, err := c.name("name")
	if err != nil {
		return err
	} else if name == "" {
		return refuse(http.StatusUnprocessableEntity, message.New("Give the cohort a name."))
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
	return c.render(view.Cohort(cohort, message.Message{}, c.URL.Query().Has("saved")))
}

func (s *Server) saveCohort(c *call) error {
	cohort, err := s.cohort(c)
	if err != nil {
		return err
	}
	var problem message.Message
	name, fits := accounts.CleanName(c.field("name"))
	if !fits || name == "" {
		problem = message.New("Give the cohort a name of at most %d characters.", accounts.MaxName)
	}
	cohort.Name = name
	cohort.TimeZone = strings.TrimSpace(c.field("zone"))
	cohort.WithholdSolutions = c.PostForm.Has("withhold")
	if _, err := records.Zone(cohort.TimeZone); err != nil {
		problem = message.New("“%s” is not a time zone. Use a name such as Europe/Sofia.", cohort.TimeZone)
	}
	for _, lesson := range c.Course.Lessons {
		date := strings.TrimSpace(c.field("due-" + lesson.ID))
		if _, err := time.Parse(time.DateOnly, date); err != nil && date != "" {
			problem = message.New("“%s” is not a date. Write it as 2027-03-31.", date)
		}
		cohort.Due[lesson.ID] = date
	}
	if problem.IsZero() {
		err := s.db.SaveCohort(c.Context(), cohort)
		if errors.Is(err, storage.ErrNameTaken) {
			problem = message.New("Another cohort has that name.")
		} else if err != nil {
			return fmt.Errorf("save a cohort: %w", err)
		}
	}
	if !problem.IsZero() {
		return c.renderStatus(http.StatusUnprocessableEntity, view.Cohort(cohort, problem, false))
	}
	return c.redirect(c.URL.Path + "?saved")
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

package web

import (
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"stalemate/exercises/message"
	"stalemate/storage"
	"stalemate/web/accounts"
	"stalemate/web/gradebook"
	"stalemate/web/view"
)

// filter reads which people a page is about. With newest, it starts out on the newest cohort rather than on everyone.
func (s *Server) filter(c *call, newest bool) (f view.Filter, err error) {
	if f.Typed, f.Query, err = c.query(); err != nil {
		return f, err
	}
	if f.Cohorts, err = s.db.Cohorts(c.Context()); err != nil {
		return f, err
	}
	if id, err := strconv.ParseInt(c.URL.Query().Get("cohort"), 10, 64); err == nil {
		f.Cohort = id
	} else if f.Cohort = storage.Everyone; newest && len(f.Cohorts) > 0 {
		f.Cohort = f.Cohorts[0].ID
	}
	return f, nil
}

func (s *Server) showCohorts(c *call) error {
	cohorts, err := s.db.Cohorts(c.Context())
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
		return err
	}
	return c.redirect("/teach/cohorts/" + strconv.FormatInt(id, 10))
}

func (s *Server) cohort(c *call) (storage.Cohort, error) {
	cohort, err := s.db.Cohort(c.Context(), c.id("cohort"))
	if err == nil && cohort.ID == 0 {
		err = errNotFound
	}
	return cohort, err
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
	var fits bool
	if cohort.Name, fits = accounts.CleanName(c.field("name")); !fits || cohort.Name == "" {
		problem = message.New("Give the cohort a name of at most %d characters.", accounts.MaxName)
	}
	cohort.TimeZone, cohort.WithholdSolutions = strings.TrimSpace(c.field("zone")), c.PostForm.Has("withhold")
	if _, err := gradebook.Zone(cohort.TimeZone); err != nil {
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
		if err = s.db.SaveCohort(c.Context(), cohort); errors.Is(err, storage.ErrNameTaken) {
			problem = message.New("Another cohort has that name.")
		} else if err != nil {
			return err
		}
	}
	if !problem.IsZero() {
		return c.renderStatus(http.StatusUnprocessableEntity, view.Cohort(cohort, problem, false))
	}
	return c.redirect(c.URL.Path + "?saved")
}

func (s *Server) deleteCohort(c *call) error {
	if err := s.db.DeleteCohort(c.Context(), c.id("cohort")); err != nil {
		return err
	}
	return c.redirect("/teach/cohorts")
}

package web

import (
	"strconv"

	"stalemate/storage"
	"stalemate/web/permission"
	"stalemate/web/view"
)

// filter reads which people a page is about. With newest, it starts out on the newest cohort rather than on everyone.
func (s *Server) filter(c *call, newest bool) (view.Filter, error) {
	typed, query, err := c.query()
	if err != nil {
		return view.Filter{}, err
	}
	cohorts, err := s.cohorts(c)
	if err != nil {
		return view.Filter{}, err
	}
	f := view.Filter{Cohorts: cohorts, Cohort: view.AllCohorts, Typed: typed, Query: query}
	if chosen, err := strconv.ParseInt(c.URL.Query().Get("cohort"), 10, 64); err == nil {
		f.Cohort = chosen
	} else if newest && len(cohorts) > 0 {
		f.Cohort = cohorts[0].ID
	}
	return f, nil
}

// scope is whom the viewer may see, within the filter's cohort. A filter can only narrow it.
func (c *call) scope(f view.Filter) storage.Scope {
	if f.Cohort == view.AllCohorts {
		return permission.People(c.User)
	}
	return permission.People(c.User).OnlyCohort(f.Cohort)
}

package web

import (
	"slices"

	"stalemate/storage"
	"stalemate/web/gradebook"
	"stalemate/web/view"
)

func (s *Server) openBook(c *call) (view.Filter, gradebook.Book, error) {
	filter, err := s.filter(c, true)
	if err != nil {
		return filter, gradebook.Book{}, err
	}
	book, err := gradebook.Open(c.Context(), s.db, c.scope(filter), c.served.Course)
	book.Learners = slices.DeleteFunc(book.Learners, func(u storage.User) bool { return !filter.Matches(u) })
	return filter, book, err
}

func (s *Server) showGradebook(c *call) error {
	filter, book, err := s.openBook(c)
	if err != nil {
		return err
	}
	rows, err := book.Marks(c.Context())
	if err != nil {
		return err
	}
	page := view.GradebookPage{Filter: filter, Rows: rows, Sort: c.URL.Query().Get("sort"), Descending: c.URL.Query().Has("down")}
	gradebook.Sort(page.Rows, c.Course, page.Sort, page.Descending, c.Language)
	return c.render(view.Gradebook(page))
}

func (s *Server) exportGradebook(c *call) error {
	_, book, err := s.openBook(c)
	if err != nil {
		return err
	}
	format, mediaType := gradebook.ForExcel, "text/csv; charset=utf-16"
	if c.URL.Query().Get("format") == string(gradebook.PlainCSV) {
		format, mediaType = gradebook.PlainCSV, "text/csv; charset=utf-8"
	}
	c.attach("gradebook.csv", mediaType)
	return book.Export(c.Context(), c.w, format)
}

func (s *Server) showInsight(c *call) error {
	filter, book, err := s.openBook(c)
	if err != nil {
		return err
	}
	insight, err := book.Insight(c.Context())
	if err != nil {
		return err
	}
	return c.render(view.Insight(filter, insight))
}

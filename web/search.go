package web

import (
	"fmt"
	"net/http"
	"slices"

	"stalemate/exercises/message"
	"stalemate/lessons"
	"stalemate/storage"
	"stalemate/web/view"
)

// query reads a search from the address.
func (c *call) query() (string, lessons.Query, error) {
	typed := c.URL.Query().Get("q")
	if len(typed) > lessons.MaxQueryBytes {
		return "", nil, refuse(http.StatusRequestURITooLong, message.New("A search can have %d bytes. Use fewer words.", lessons.MaxQueryBytes))
	}
	return typed, lessons.ParseQuery(typed), nil
}

func (s *Server) notesMatching(c *call, q lessons.Query) ([]storage.Note, error) {
	notes, err := s.db.Notes(c.Context(), c.User.ID)
	if err != nil {
		return nil, fmt.Errorf("load the notes: %w", err)
	}
	return slices.DeleteFunc(notes, func(n storage.Note) bool { return n.Body+n.Quote == "" || !q.Matches(n.Quote+" "+n.Body) }), nil
}

func (s *Server) search(c *call) error {
	typed, query, err := c.query()
	if err != nil {
		return err
	}
	page := view.SearchPage{Typed: typed, Query: query}
	page.Hits = c.Course.Search(page.Query, c.Language, c.User != nil)
	if c.User != nil && len(page.Query) > 0 {
		page.Notes, err = s.notesMatching(c, page.Query)
		if err != nil {
			return err
		}
	}
	return c.render(view.Search(page))
}

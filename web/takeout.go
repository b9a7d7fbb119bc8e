package web

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"stalemate/exercises/message"
	"stalemate/storage"
	"stalemate/web/accounts"
)

// downloadData sends a zip with a file for each attempt, so that no more than one is in memory.
func (s *Server) downloadData(c *call) error {
	takeout, err := s.db.Takeout(c.Context(), *c.User)
	if err != nil {
		return err
	}
	c.attach("stalemate-data.zip", "application/zip")
	archive := zip.NewWriter(c.w)
	add := func(name string, value any) error {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: s.db.Now()})
		if err != nil {
			return err
		}
		encoder := json.NewEncoder(file)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(value)
	}
	if err := add("account.json", takeout); err != nil {
		return err
	}
	for _, listed := range takeout.Attempts {
		state, err := s.queue.State(c.Context(), c.User.ID, listed.ID)
		if err == nil {
			err = add(fmt.Sprintf("attempts/%s/%d.json", listed.Exercise, listed.ID), struct {
				storage.Attempt
				Report any
			}{state.Attempt, state.Report})
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

var errLastInstructor = refuse(http.StatusConflict, message.New("This is the last instructor who has signed in. Make someone else an instructor first."))

func (s *Server) deleteAccount(c *call) error {
	if typed, _ := accounts.NormaliseEmail(c.field("email")); typed != c.User.Email {
		return refuse(http.StatusUnprocessableEntity, message.New("That is not this account's address, so nothing was deleted."))
	}
	err := s.db.DeleteUser(c.Context(), c.User.ID)
	if errors.Is(err, storage.ErrLastInstructor) {
		return errLastInstructor
	}
	return s.leave(c, err)
}

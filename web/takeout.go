package web

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"stalemate/exercises/message"
	"stalemate/grader"
	"stalemate/lessons/progress"
	"stalemate/storage"
	"stalemate/web/accounts"
)

type accountFile struct {
	storage.Takeout
	Progress []fact
}

type attemptFile struct {
	storage.Attempt
	Report grader.Report
}

// fact is one line of a summary of progress. Detail is a verdict that a question has had.
type fact struct{ Kind, Lesson, Item, Detail string }

func factsOf(t storage.Takeout, standing progress.Standing) []fact {
	var facts []fact
	seen := map[fact]bool{}
	add := func(holds bool, f fact) {
		if holds && !seen[f] {
			seen[f] = true
			facts = append(facts, f)
		}
	}
	for _, a := range t.Answers {
		add(true, fact{"answered", a.Lesson, a.Question, a.Verdict})
	}
	for _, g := range t.Goals {
		add(true, fact{Kind: "reached", Lesson: g.Lesson, Item: g.Lab})
	}
	for _, a := range t.Attempts {
		add(a.Status == string(grader.Passed), fact{Kind: "passed", Item: a.Exercise})
	}
	for _, l := range t.Lessons {
		add(l.ReadAt != 0, fact{Kind: "read", Lesson: l.Lesson})
	}
	for _, l := range standing.Lessons {
		add(l.Complete(), fact{Kind: "completed", Lesson: l.Lesson.ID})
	}
	return facts
}

// downloadData sends a zip with a file for each attempt, so that no more than one is in memory.
func (s *Server) downloadData(c *call) error {
	takeout, err := s.db.Takeout(c.Context(), *c.User)
	if err != nil {
		return fmt.Errorf("gather an account's data: %w", err)
	}
	standing, err := s.standing(c, c.served.Course)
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
	if err := add("account.json", accountFile{takeout, factsOf(takeout, standing)}); err != nil {
		return fmt.Errorf("write account.json: %w", err)
	}
	for _, listed := range takeout.Attempts {
		state, err := s.attempt(c, c.User.ID, listed.ID)
		if err != nil {
			return err
		}
		name := fmt.Sprintf("attempts/%s/%d.json", listed.Exercise, listed.ID)
		if err := add(name, attemptFile{state.Attempt, state.Report}); err != nil {
			return fmt.Errorf("write %s: %w", name, err)
		}
	}
	return archive.Close()
}

var errLastInstructor = refuse(http.StatusConflict, message.New("This is the last instructor who has signed in. Make someone else an instructor first."))

func (s *Server) deleteAccount(c *call) error {
	if typed, _ := accounts.NormaliseEmail(c.field("email")); typed != c.User.Email {
		return refuse(http.StatusUnprocessableEntity, message.New("That is not this account's address, so nothing was deleted.")).at("email")
	}
	err := s.db.DeleteUser(c.Context(), c.User.ID)
	if errors.Is(err, storage.ErrLastInstructor) {
		return errLastInstructor
	} else if err != nil {
		return fmt.Errorf("delete an account: %w", err)
	}
	return s.leave(c)
}

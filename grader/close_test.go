//go:build unix

package grader

import (
	"context"
	"errors"
	"os"
	"testing"

	"stalemate/exercises"
)

func TestCloseEndsWorkThatNobodyWaitsFor(t *testing.T) {
	g, err := New(t.Context(), Config{})
	must(t, err)
	endless := NewProgram([]exercises.File{{Name: "main.go", Text: "package main\n\nfunc main() {\n\tfor {\n\t}\n}\n"}})
	ended := make(chan error)
	go func() {
		_, err := g.Run(context.Background(), endless)
		ended <- err
	}()
	until(t, "the job has a folder", func() bool {
		folders, _ := os.ReadDir(g.work.dir)
		return len(folders) > 0
	})
	must(t, g.Close())
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("the running job ended with %v", err)
	}
	if _, err := g.Run(t.Context(), endless); !errors.Is(err, context.Canceled) {
		t.Errorf("a later job ended with %v", err)
	}
	if _, err := os.Stat(g.work.dir); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the work folder is left: %v", err)
	}
}

//go:build unix

package main

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAHangUpReloadsTheCourseUnlessItIsBroken(t *testing.T) {
	t.Parallel()
	course := filepath.Join(t.TempDir(), "course")
	must(t, os.CopyFS(course, os.DirFS(exampleCourse)))
	s := serveWith(t, "stalemate", t.TempDir(), "--content", course)
	deploy := func(summary string) {
		text := "title: T\nsummary: " + summary + "\nsections: [{title: S, lessons: [first-copy]}]\n"
		must(t, os.WriteFile(filepath.Join(course, "course.yaml"), []byte(text), 0o600))
		must(t, s.Process.Signal(syscall.SIGHUP))
	}
	visitor := &person{}
	deploy("Freshly deployed")
	s.await("the course was reloaded")
	visitor.sees(t, s.url, "Freshly deployed")
	deploy("[")
	s.await(`the course was not reloaded.*course.yaml:\d`)
	visitor.sees(t, s.url, "Freshly deployed")
}

func TestAHangUpLeavesTheBuiltInCourseServing(t *testing.T) {
	t.Parallel()
	s := serveWith(t, "stalemate", t.TempDir())
	must(t, s.Process.Signal(syscall.SIGHUP))
	s.await("there is nothing to reload")
	new(person).sees(t, s.url+"/healthz", "ok")
}

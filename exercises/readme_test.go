package exercises

import (
	"strings"
	"testing"
)

func TestTheReadmeSaysHowToRunTaggedTests(t *testing.T) {
	const (
		race  = "//go:build race && !windows\n\npackage calc\n"
		slow  = "//go:build slow\n\npackage calc\n\n// Not for the README.\nimport \"stalemate/exercises/kit/sim\"\n"
		queue = "//go:build queue\n\n// Start a queue first.\n\npackage calc\n\nimport \"example.org/queue\"\n"
	)
	for _, c := range []struct{ tests, has, lacks []string }{
		{has: []string{"    go test\n"}, lacks: []string{"-race", "-tags", "go get"}},
		{tests: []string{race}, has: []string{"go test -race\n"}, lacks: []string{"-tags"}},
		{tests: []string{slow}, has: []string{"go test -tags slow\n"}, lacks: []string{"-race", "go get", "Not for"}},
		{tests: []string{queue, slow}, has: []string{"Start a queue first.", "go get -t\n", "-tags queue\n", "-tags slow\n"}, lacks: []string{"go:build"}},
		{tests: []string{"//go:build broken\n\npackage"}, has: []string{"-tags broken\n"}},
	} {
		e := Exercise{ID: "sum", File: "calc.go"}
		for _, text := range c.tests {
			e.LocalOnly = append(e.LocalOnly, File{Text: text})
		}
		readme := e.readme()
		for _, text := range c.has {
			if !strings.Contains(readme, text) {
				t.Errorf("%q is missing from:\n%s", text, readme)
			}
		}
		for _, text := range c.lacks {
			if strings.Contains(readme, text) {
				t.Errorf("%q should not be in:\n%s", text, readme)
			}
		}
	}
}

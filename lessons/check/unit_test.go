package check_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"stalemate/exercises"
	"stalemate/grader"
	"stalemate/lessons/check"
)

// The unit has nothing to do with caching, and uses only what the manual describes.
func TestAUnitOnAnotherTopicPassesAndItsSlipsAreWarnedOf(t *testing.T) {
	t.Parallel()
	const (
		lab    = "lessons/lost-reply/_code/lose-a-reply/main.go"
		checks = "exercises/pay-once/checkout_test.go"
	)
	g, err := grader.New(t.Context(), grader.Config{})
	must(t, err)
	t.Cleanup(func() { must(t, g.Close()) })
	for _, c := range []struct{ file, old, slip, want string }{
		{},
		{checks, "FailedCall(payments.Service)", `FailedCall("payment")`, checks + ":36: warning: with the reference solution, no call gave a chance to a failed payment call"},
		{checks, "FailedCall(payments.Service)", `FailedCall(payments.Service, "Charge")`, "a failed payments Charge"},
		{lab, "lost++", `panic("oops")`, "moves=a-unanswered"},
		{lab, "lab.Offer(game.Next...)", "", "call lab.Offer"},
		{lab, "lab.Reached()", "", "call lab.Reached"},
	} {
		dir := filepath.Join(t.TempDir(), "course")
		must(t, os.CopyFS(dir, os.DirFS("../testdata/idempotency-course")))
		var warnings exercises.Problems
		options := check.Options{Warn: func(found exercises.Problems) { warnings = found }}
		if c.file != "" {
			text, err := os.ReadFile(filepath.Join(dir, c.file))
			must(t, err)
			must(t, exercises.WriteFiles(dir, []exercises.File{{Name: c.file, Text: strings.Replace(string(text), c.old, c.slip, 1)}}))
			options.Only = strings.Split(c.file, "/")[1:2]
		}
		problems, err := check.Course(t.Context(), os.DirFS(dir), g, options)
		must(t, err)
		if got := warnings.Error(); len(problems) > 0 || !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("want only the warning %q, got:\n%s\n%s", c.want, got, problems)
		}
	}
}

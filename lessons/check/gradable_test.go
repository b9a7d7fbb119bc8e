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

func TestGradableNamesOnlyWhatStopsGrading(t *testing.T) {
	const head = "package expiry\n\n"
	cases := []struct {
		id          string
		files       map[string]string
		where, what string
	}{
		{id: "sound"},
		{id: "failing", files: map[string]string{"expiry.go": head + "func Expired(_, _, _ int) bool { panic(1) }\n"}},
		{"forgotten", map[string]string{"exercise.yaml": "file: expiry.go\n"}, "expiry_test.go:6", "under formerly"},
		{"reference", map[string]string{"expiry.go": head + "var _ = gone\n"}, "expiry.go:3", "undefined: gone"},
		{"types", map[string]string{"hidden_test.go": head + "var _ = gone\n"}, "hidden_test.go:3", "undefined: gone"},
		{"syntax", map[string]string{"hidden_test.go": head + "func {\n"}, "hidden_test.go:3", "expected"},
		{"signature", map[string]string{"expiry_test.go": head + "func TestIt() {}\n"}, "expiry_test.go:1", "TestIt"},
		{"misspelt", map[string]string{"hidden_test.go": head + "import _ \"strngs\"\n"}, "hidden_test.go:3", "strngs is neither"},
		{"files", map[string]string{"hidden_test.go": head + "import \"os\"\n\nvar _ = os.Open\n"}, "hidden_test.go:5", "sandbox"},
		{"untested", map[string]string{"expiry_test.go": head, "hidden_test.go": head}, "expiry_test.go:1", "no Test"},
	}
	course := t.TempDir()
	var all []*exercises.Exercise
	for _, c := range cases {
		// Each is a renamed copy, whose tests still import the old id.
		dir := filepath.Join(course, "exercises", c.id)
		must(t, os.CopyFS(dir, os.DirFS("../testdata/example-course/exercises/expiry")))
		files := []exercises.File{{Name: "exercise.yaml", Text: "file: expiry.go\nformerly: expiry\n"}}
		for name, text := range c.files {
			files = append(files, exercises.File{Name: name, Text: text})
		}
		must(t, exercises.WriteFiles(dir, files))
		e, problems := exercises.Load(os.DirFS(course), "exercises/"+c.id)
		if len(problems) > 0 {
			t.Fatal(problems)
		}
		all = append(all, e)
	}
	g, err := grader.New(t.Context(), grader.Config{})
	must(t, err)
	t.Cleanup(func() { must(t, g.Close()) })
	problems, err := check.Gradable(t.Context(), g, all)
	must(t, err)

	byExercise := map[string]string{}
	for _, p := range problems {
		byExercise[strings.Split(p.File, "/")[1]] += p.String() + "\n"
	}
	for _, c := range cases {
		got := byExercise[c.id]
		if c.where == "" && got != "" {
			t.Errorf("%s can be graded, and got:\n%s", c.id, got)
		}
		if c.where != "" && (!strings.HasPrefix(got, "exercises/"+c.id+"/"+c.where+":") || !strings.Contains(got, c.what)) {
			t.Errorf("%s: want %s: %s, got:\n%s", c.id, c.where, c.what, got)
		}
	}
}

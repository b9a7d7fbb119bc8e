package gradebook

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"stalemate/lessons"
	"stalemate/storage"
	"stalemate/web/records"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// class opens the book of the people whom storage/testdata/format-1 describes.
func class(t *testing.T, scope storage.Scope) Book {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("../../storage/testdata/format-1")))
	db, err := storage.Open(t.Context(), dir)
	check(t, err)
	t.Cleanup(func() { _ = db.Close() })
	course, problems := lessons.Load(os.DirFS(dir + "/course"))
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	adopted, err := records.Adopt(t.Context(), db, course)
	check(t, err)
	book, err := Open(t.Context(), db, scope, adopted, false)
	check(t, err)
	return book
}

func TestRowsSortByAColumnAndThenByName(t *testing.T) {
	book := class(t, storage.InCohorts(1))
	rows, err := book.Marks(t.Context())
	check(t, err)
	for column, want := range map[string]string{
		"":                         "ana greta elena dan clara boris",
		ByPoints:                   "boris clara elena ana dan greta",
		"lesson:amber-lesson":      "boris clara elena dan ana greta",
		"exercise:quartz-exercise": "boris clara ana elena dan greta",
	} {
		Sort(rows, book.Course.Course, column, true, "en")
		var names []string
		for _, row := range rows {
			names = append(names, strings.TrimSuffix(row.Email, "@example.org"))
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("by %q: %s", column, got)
		}
	}
}

func TestInsightCountsEachLearnerOnce(t *testing.T) {
	in, err := class(t, storage.Everyone()).Insight(t.Context())
	check(t, err)
	question, exercise := in.Lessons[0].Questions[0], in.Exercises[0]
	got := fmt.Sprintf("%d learners, %d not started, %d completed, %d of %d right, %d of %d passed",
		in.Learners, in.NotStarted, in.Lessons[0].Completed, question.Right, question.Answered, exercise.Passed, exercise.Tried)
	if want := "7 learners, 1 not started, 5 completed, 5 of 6 right, 5 of 6 passed"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSomeoneWhoLeavesWhileTheBookIsReadIsSkipped(t *testing.T) {
	book := class(t, storage.Everyone())
	check(t, book.db.DeleteUser(t.Context(), book.Learners[0].ID))
	if rows, err := book.Marks(t.Context()); err != nil || len(rows) != len(book.Learners)-1 {
		t.Errorf("got %d rows, %v", len(rows), err)
	}
}

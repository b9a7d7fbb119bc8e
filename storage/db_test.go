package storage

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openWithAna(t *testing.T, dir string) (*DB, User) {
	db, err := Open(t.Context(), dir)
	check(t, err)
	t.Cleanup(func() { _ = db.Close() })
	people, err := db.Enrol(t.Context(), []Newcomer{{Email: "ana@example.org", Role: Learner}}, Enrolment{})
	check(t, err)
	return db, people[0].User
}

func TestOpensInAFolderOfAnyName(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "курс #1 100%")
	db, _ := openWithAna(t, dir)
	var synchronous int
	check(t, db.writer.QueryRowContext(t.Context(), `PRAGMA synchronous`).Scan(&synchronous))
	if info, err := os.Stat(filepath.Join(dir, FileName)); err != nil || info.Size() == 0 || synchronous != 2 {
		t.Errorf("the file is %v (%v), and synchronous is %d", info, err, synchronous)
	}
}

func TestFirstReportWins(t *testing.T) {
	ctx := t.Context()
	db, ana := openWithAna(t, t.TempDir())
	id, err := db.AddAttempt(ctx, ana.ID, "expiry", "source", 1)
	check(t, err)
	check(t, db.FinishAttempt(ctx, id, Grading{Status: "passed", ExerciseHash: "first"}))
	check(t, db.FinishAttempt(ctx, id, Grading{Status: "timeout", ExerciseHash: "second"}))
	if a, err := db.Attempt(ctx, Everyone(), ana.ID, id); err != nil || a.Status != "passed" || a.ExerciseHash != "first" {
		t.Errorf("stored %+v, %v", a, err)
	}
}

func TestCleanUpRemovesOnlyWhatIsDead(t *testing.T) {
	ctx, now := t.Context(), time.Now()
	db, ana := openWithAna(t, t.TempDir())
	soon, late := At(now.Add(time.Hour)), At(now.Add(3*Retention))
	check(t, db.AddTokens(ctx, []Token{{Hash: []byte("a"), Kind: SignInLink, UserID: ana.ID, ExpiresAt: soon}, {Hash: []byte("b"), Kind: SignInLink, UserID: ana.ID, ExpiresAt: late}}))
	check(t, db.SpendToken(ctx, []byte("a"), Login{Hash: []byte("a"), ExpiresAt: soon}))
	check(t, db.SpendToken(ctx, []byte("b"), Login{Hash: []byte("b"), ExpiresAt: late}))
	db.Now = func() time.Time { return now.Add(2 * Retention) }
	db.openedAt = db.openedAt.Add(-2 * Retention)
	check(t, db.CleanUp(ctx))
	left, err := all(ctx, db, self[string], `SELECT hash FROM tokens UNION ALL SELECT hash FROM logins`)
	if err != nil || strings.Join(left, "") != "bb" {
		t.Errorf("left %q, %v", left, err)
	}
}

func TestAListComesBackAsItWasStored(t *testing.T) {
	for _, want := range []List{{}, {""}, {"", ""}, {","}, {",", "]"}, {"a1", "b:2"}, {`a","b`, "<кэш>\n"}} {
		var got List
		stored, _ := want.Value()
		if err := got.Scan(stored); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q came back as %q, %v", want, got, err)
		}
	}
}

func TestAReadEndsWithItsContext(t *testing.T) {
	db, _ := openWithAna(t, t.TempDir())
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err := one(ctx, db, self[int], `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1e8) SELECT count(*) FROM n`)
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a long read gave %v", err)
	}
}

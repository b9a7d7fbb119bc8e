package storage

import "context"

// outdated picks, for each person in scope whom the present checks of exercise ?4 (hash ?5) have not seen,
// their latest pass, or else their latest attempt. One that is set aside does not hold up the others.
const outdated = `SELECT coalesce(max(iif(status = 'passed', id, NULL)), max(id)) AS id FROM attempts WHERE exercise = ?4 AND ` + ownerInScope + `
	AND (status != '' OR set_aside_at = 0)
	GROUP BY user_id HAVING sum(status = '' OR exercise_hash = ?5 AND (status = 'passed' OR regrade)) = 0
		AND (sum(status = 'passed') > 0 OR sum(exercise_hash = ?5) = 0)`

// Version is an exercise with the hash of its checks.
type Version struct {
	Exercise, Hash string
}

// GradedVersions lists the versions of each exercise that have graded anyone in the scope.
func (db *DB) GradedVersions(ctx context.Context, scope Scope) ([]Version, error) {
	return all(ctx, db, func(v *Version) []any { return []any{&v.Exercise, &v.Hash} },
		`SELECT DISTINCT exercise, exercise_hash FROM attempts WHERE status != '' AND `+ownerInScope, scope.with()...)
}

// Outdated counts the people whom Regrade would grade again.
func (db *DB) Outdated(ctx context.Context, scope Scope, exercise, hash string) (int, error) {
	return one(ctx, db, self[int], `SELECT count(*) FROM (`+outdated+`)`, scope.with(exercise, hash)...)
}

// Regrade queues a copy of each person's best attempt that older checks graded. The originals stay.
func (db *DB) Regrade(ctx context.Context, scope Scope, exercise, hash string) error {
	return db.exec(ctx, `INSERT INTO attempts (user_id, exercise, regrade, created_at, source)
		SELECT user_id, exercise, 1, created_at, source FROM attempts WHERE id IN (`+outdated+`)`, scope.with(exercise, hash)...)
}

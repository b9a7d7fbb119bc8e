package storage

import (
	"context"
	"errors"
)

// Cohort is a group of learners with a calendar of its own. The zero Cohort stands for having none.
type Cohort struct {
	ID       int64
	Name     string
	TimeZone string
	// WithholdSolutions keeps a lesson's reference solutions closed until it is due.
	WithholdSolutions bool
	// Due has a date, as YYYY-MM-DD, for some lessons' ids.
	Due map[string]string
}

const cohortColumns = `id, name, time_zone, withhold_solutions`

func (c *Cohort) columns() []any { return []any{&c.ID, &c.Name, &c.TimeZone, &c.WithholdSolutions} }

// ErrNameTaken refuses a name or an address that another cohort or person has.
var ErrNameTaken = errors.New("that is taken")

// Cohorts lists a scope's cohorts, newest first, without their dates.
func (db *DB) Cohorts(ctx context.Context, scope Scope) ([]Cohort, error) {
	return all(ctx, db, (*Cohort).columns, `SELECT `+cohortColumns+` FROM cohorts c WHERE `+cohortInScope+` ORDER BY id DESC`, scope.with()...)
}

type dueDate struct{ lesson, date string }

// Cohort returns one of a scope's cohorts, with its dates.
func (db *DB) Cohort(ctx context.Context, scope Scope, id int64) (Cohort, error) {
	c, err := one(ctx, db, (*Cohort).columns, `SELECT `+cohortColumns+` FROM cohorts c WHERE id = ?4 AND `+cohortInScope, scope.with(id)...)
	if err != nil {
		return c, err
	}
	dates, err := all(ctx, db, func(d *dueDate) []any { return []any{&d.lesson, &d.date} }, `SELECT lesson, due_on FROM due_dates WHERE cohort_id = ?`, id)
	c.Due = map[string]string{}
	for _, d := range dates {
		c.Due[d.lesson] = d.date
	}
	return c, err
}

// AddCohort returns the id of the cohort with this name, which it creates if need be.
func (db *DB) AddCohort(ctx context.Context, name string) (id int64, err error) {
	err = db.write(ctx, func(tx transaction) error {
		id, err = ensureCohort(ctx, tx, name)
		return err
	})
	return id, err
}

// SaveCohort stores a cohort's settings. An empty date removes one, and lessons that are not in c.Due keep theirs.
func (db *DB) SaveCohort(ctx context.Context, c Cohort) error {
	return db.write(ctx, func(tx transaction) error {
		_, err := one(ctx, tx, self[int], `UPDATE OR IGNORE cohorts SET name = ?, time_zone = ?, withhold_solutions = ? WHERE id = ? RETURNING 1`,
			c.Name, c.TimeZone, c.WithholdSolutions, c.ID)
		if errors.Is(err, ErrNotFound) {
			return ErrNameTaken
		}
		if err != nil {
			return err
		}
		for lesson, date := range c.Due {
			if err := tx.exec(ctx, `INSERT OR REPLACE INTO due_dates (cohort_id, lesson, due_on) VALUES (?, ?, ?)`, c.ID, lesson, date); err != nil {
				return err
			}
		}
		return tx.exec(ctx, `DELETE FROM due_dates WHERE cohort_id = ? AND due_on = ''`, c.ID)
	})
}

// DeleteCohort removes a cohort. Its people and their work stay.
func (db *DB) DeleteCohort(ctx context.Context, id int64) error {
	return db.exec(ctx, `DELETE FROM cohorts WHERE id = ?`, id)
}

// Move puts a user in a cohort, or in none if there is no such cohort.
func (db *DB) Move(ctx context.Context, user, cohort int64) error {
	return db.exec(ctx, `UPDATE users SET cohort_id = (SELECT id FROM cohorts WHERE id = ?) WHERE id = ?`, cohort, user)
}

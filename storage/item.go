package storage

import "context"

// ItemKind says what an id of the course names.
type ItemKind string

// The kinds of item.
const (
	LessonItem   ItemKind = "lesson"
	QuestionItem ItemKind = "question"
	LabItem      ItemKind = "lab"
	ExerciseItem ItemKind = "exercise"
)

// Item is a part of the course. A lesson has no ID beside Lesson.
type Item struct {
	Kind       ItemKind
	Lesson, ID string
}

// Usage says how many people have work under one item.
type Usage struct {
	Item
	People int
}

// Usages lists every item that anyone in the scope has work under. An exercise has no Lesson here.
func (db *DB) Usages(ctx context.Context, scope Scope) ([]Usage, error) {
	const inScope = ` WHERE user_id IN (SELECT id FROM users u WHERE ` + userInScope + `)`
	return all(ctx, db, func(u *Usage) []any { return []any{&u.Kind, &u.Lesson, &u.ID, &u.People} }, `
		SELECT 'lesson', lesson, '', count(*) FROM (
			SELECT user_id, lesson FROM lesson_states`+inScope+` UNION SELECT user_id, lesson FROM answers`+inScope+`) GROUP BY lesson
		UNION ALL SELECT 'question', lesson, question, count(DISTINCT user_id) FROM answers`+inScope+` GROUP BY lesson, question
		UNION ALL SELECT 'lab', lesson, lab, count(*) FROM goals`+inScope+` GROUP BY lesson, lab
		UNION ALL SELECT 'exercise', '', exercise, count(DISTINCT user_id) FROM attempts`+inScope+` GROUP BY exercise`, scope.with()...)
}

// Need is an item that completing its lesson took, from a time on.
type Need struct {
	Item
	Since Time
}

// Needs lists what every lesson has ever needed, oldest first.
func (db *DB) Needs(ctx context.Context) ([]Need, error) {
	return all(ctx, db, func(n *Need) []any { return []any{&n.Kind, &n.Lesson, &n.ID, &n.Since} },
		`SELECT kind, lesson, item, since FROM lesson_needs ORDER BY since`)
}

// ChangeNeeds records that, from now on, the items' lessons need these items and no others.
func (db *DB) ChangeNeeds(ctx context.Context, items []Item) error {
	return db.write(ctx, func(tx transaction) error {
		// Two changes never share a time, even if the clock stands still or goes back.
		since, err := one(ctx, tx, self[Time], `SELECT max(?, coalesce(max(since), 0) + 1) FROM lesson_needs`, db.now())
		if err != nil {
			return err
		}
		for _, item := range items {
			err := tx.exec(ctx, `INSERT INTO lesson_needs (lesson, since, kind, item) VALUES (?, ?, ?, ?)`, item.Lesson, since, item.Kind, item.ID)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

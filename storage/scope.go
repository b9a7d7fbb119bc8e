package storage

import (
	"encoding/json"
	"slices"
)

// Scope is the people whom a query may read. The zero Scope holds nobody.
type Scope struct {
	reach   reach
	person  int64
	cohorts []int64 // 0 stands for having none
}

// reach says how far a scope goes. The conditions below spell these out.
type reach string

const (
	everyone     reach = "everyone"
	wholeCohorts reach = "cohorts"
	onlyLearners reach = "learners"
)

// Everyone is the scope of an instructor, and of the server's operator.
func Everyone() Scope { return Scope{reach: everyone} }

// InCohorts is the scope of some cohorts' people. Cohort 0 is those who have none.
func InCohorts(ids ...int64) Scope { return Scope{reach: wholeCohorts, cohorts: ids} }

// LearnersOf is the scope of an assistant: some cohorts, without any staff who belong to them.
func LearnersOf(ids ...int64) Scope { return Scope{reach: onlyLearners, cohorts: ids} }

// AndPerson widens s by one person.
func (s Scope) AndPerson(id int64) Scope {
	s.person = id
	return s
}

// OnlyCohort narrows s to one cohort, or to nobody if s does not hold it.
func (s Scope) OnlyCohort(id int64) Scope {
	switch {
	case s.reach == everyone:
		return InCohorts(id)
	case slices.Contains(s.cohorts, id):
		return Scope{reach: s.reach, cohorts: []int64{id}}
	}
	return Scope{}
}

// Conditions on a user u, on a row with a user_id, and on a cohort c. They take ?1 to ?3, from Scope.with.
const (
	userInScope = `(?1 = 'everyone' OR u.id = ?2 OR
		(?1 = 'cohorts' OR u.role = 'learner') AND coalesce(u.cohort_id, 0) IN (SELECT value FROM json_each(?3)))`
	ownerInScope  = `EXISTS (SELECT 1 FROM users u WHERE u.id = user_id AND ` + userInScope + `)`
	cohortInScope = `(?1 = 'everyone' OR c.id IN (SELECT value FROM json_each(?3)))`
)

// with returns a scoped query's arguments. Its own start at ?4.
func (s Scope) with(args ...any) []any {
	cohorts, _ := json.Marshal(s.cohorts) // numbers always encode
	return append([]any{string(s.reach), s.person, string(cohorts)}, args...)
}

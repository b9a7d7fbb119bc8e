package storage

import (
	"encoding/json"
	"slices"
)

// Scope is the people whom a query may read. The zero Scope holds nobody.
type Scope struct {
	everyone bool
	person   int64
	cohorts  []int64 // 0 stands for having none
}

// Everyone is the scope of an instructor, and of the server's operator.
func Everyone() Scope { return Scope{everyone: true} }

// InCohorts is the scope of some cohorts' people. Cohort 0 is those who have none.
func InCohorts(ids ...int64) Scope { return Scope{cohorts: ids} }

// AndPerson widens s by one person.
func (s Scope) AndPerson(id int64) Scope {
	s.person = id
	return s
}

// OnlyCohort narrows s to one cohort, or to nobody if s does not hold it.
func (s Scope) OnlyCohort(id int64) Scope {
	if s.everyone || slices.Contains(s.cohorts, id) {
		return InCohorts(id)
	}
	return Scope{}
}

// Conditions on a user u, on a row with a user_id, and on a cohort c. They take ?1 to ?3, from Scope.with.
const (
	userInScope   = `(?1 OR u.id = ?2 OR coalesce(u.cohort_id, 0) IN (SELECT value FROM json_each(?3)))`
	ownerInScope  = `EXISTS (SELECT 1 FROM users u WHERE u.id = user_id AND ` + userInScope + `)`
	cohortInScope = `(?1 OR c.id IN (SELECT value FROM json_each(?3)))`
)

// with returns a scoped query's arguments. Its own start at ?4.
func (s Scope) with(args ...any) []any {
	cohorts, _ := json.Marshal(s.cohorts) // numbers always encode
	return append([]any{s.everyone, s.person, string(cohorts)}, args...)
}

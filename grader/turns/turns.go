// Package turns shares a few slots fairly between people. Each person holds one slot at a time and then goes to the
// back of the line, visitors come after everyone else, and a caller who leaves gives up their place.
package turns

import (
	"context"
	"errors"
	"slices"
	"sync"
)

// How much may wait for one set of slots. Visitors also have a limit together, because addresses are cheap.
const (
	MaxWaiting         = 16
	maxVisitorsWaiting = 64
)

// ErrTooMany refuses work from someone who has enough of it waiting.
var ErrTooMany = errors.New("too much is already waiting for this person")

// Person is whom work is for. The zero Person is the program itself, which may use every slot and is never refused.
type Person struct {
	Name    string
	Visitor bool
}

type personKey struct{}

// For returns a context whose work is done in p's turn.
func For(ctx context.Context, p Person) context.Context {
	return context.WithValue(ctx, personKey{}, p)
}

// Whose returns the person that For named.
func Whose(ctx context.Context) Person {
	p, _ := ctx.Value(personKey{}).(Person)
	return p
}

// Slots is safe for concurrent use.
type Slots struct {
	size int

	mu      sync.Mutex
	holders []Person
	line    []*ticket
}

type ticket struct {
	Person
	called chan struct{}
}

// New returns size free slots.
func New(size int) *Slots { return &Slots{size: size} }

// Size returns how many slots there are.
func (s *Slots) Size() int { return s.size }

// Take waits for the turn of ctx's person. The caller must call release, once.
func (s *Slots) Take(ctx context.Context) (release func(), err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	t := &ticket{Whose(ctx), make(chan struct{})}
	if err := s.join(t); err != nil {
		return nil, err
	}
	select {
	case <-t.called:
		return func() { s.leave(t) }, nil
	case <-ctx.Done():
		s.leave(t)
		return nil, ctx.Err()
	}
}

func (s *Slots) join(t *ticket) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	own := count(s.line, func(other *ticket) bool { return other.Person == t.Person })
	visitors := count(s.line, func(other *ticket) bool { return other.Visitor })
	if t.Person != (Person{}) && own >= MaxWaiting || t.Visitor && visitors >= maxVisitorsWaiting {
		return ErrTooMany
	}
	s.line = append(s.line, t)
	s.callNext()
	return nil
}

// leave gives up a place in line, or else a slot.
func (s *Slots) leave(t *ticket) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.Index(s.line, t); i >= 0 {
		s.line = slices.Delete(s.line, i, i+1)
		return
	}
	i := slices.Index(s.holders, t.Person)
	s.holders = slices.Delete(s.holders, i, i+1)

	var others, own []*ticket
	for _, waiting := range s.line {
		if waiting.Person == t.Person {
			own = append(own, waiting)
		} else {
			others = append(others, waiting)
		}
	}
	s.line = append(others, own...)
	s.callNext()
}

// callNext fills the free slots. It needs s.mu.
func (s *Slots) callNext() {
	for len(s.holders) < s.size {
		i := slices.IndexFunc(s.line, func(t *ticket) bool { return !t.Visitor && s.mayStart(t.Person) })
		if i < 0 {
			i = slices.IndexFunc(s.line, func(t *ticket) bool { return s.mayStart(t.Person) })
		}
		if i < 0 {
			return
		}
		s.holders = append(s.holders, s.line[i].Person)
		close(s.line[i].called)
		s.line = slices.Delete(s.line, i, i+1)
	}
}

// mayStart keeps half of the slots from visitors, so that a learner need not wait for one to finish.
func (s *Slots) mayStart(p Person) bool {
	if p.Visitor && count(s.holders, func(holder Person) bool { return holder.Visitor }) >= max(1, s.size/2) {
		return false
	}
	return p == Person{} || !slices.Contains(s.holders, p)
}

func count[T any](items []T, counts func(T) bool) (n int) {
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}

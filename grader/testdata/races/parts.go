package corpus

import (
	"sync"
)

type pair struct{ x, y int }

func (p pair) sum() int { return p.x + p.y }

func (p *pair) setY(y int) { p.y = y }

type store struct {
	mu    sync.Mutex
	rw    sync.RWMutex
	n     int
	ok    bool
	pair  pair
	m     map[string]int
	items []int
	array [4]int
}

func newStore() *store { return &store{m: map[string]int{"k": 1}, items: []int{3, 2, 1}} }

// locked synchronises inside an expression.
func (s *store) locked() int {
	s.mu.Lock()
	return 1
}

func (s *store) lockedPair() (int, bool) { return s.locked(), true }

func (s *store) set() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.n, s.ok, s.m["k"], s.items[0] = 2, true, 2, 2
}

type guarded struct {
	sync.Mutex
	pair
}

type box[T any] struct {
	mu    sync.Mutex
	value T
}

func one() int { return 1 }

func two() (int, bool) { return 2, true }

func use[T any](T) {}

func expect(ok bool) {
	if !ok {
		panic("the program behaves differently")
	}
}

func panics(f func()) (did bool) {
	defer func() { did = recover() != nil }()
	f()
	return false
}

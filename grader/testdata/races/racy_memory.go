package corpus

import (
	"slices"
	"sync"
	"sync/atomic"
)

func RacyField() (a, b func()) {
	s := newStore()
	a = func() {
		s.n++ // race: s.n
	}
	return a, a
}

func RacyReadWithoutLock() (a, b func()) {
	s := newStore()
	a = func() {
		s.mu.Lock()
		s.n = 1 // race: s.n
		s.mu.Unlock()
	}
	b = func() {
		use(s.n) // race: s.n
	}
	return a, b
}

func RacyTwoLocks() (a, b func()) {
	s := newStore()
	a = func() {
		s.mu.Lock()
		s.n += 2 // race: s.n
		s.mu.Unlock()
	}
	b = func() {
		s.rw.Lock()
		s.n += 3 // race: s.n
		s.rw.Unlock()
	}
	return a, b
}

func RacyWriteUnderReadLock() (a, b func()) {
	s := newStore()
	a = func() {
		s.rw.RLock()
		defer s.rw.RUnlock()
		s.n++ // race: s.n
	}
	return a, a
}

func RacyAfterUnlock() (a, b func()) {
	s := newStore()
	a = func() {
		s.mu.Lock()
		s.mu.Unlock()
		s.n = one() // race: s.n
	}
	return a, a
}

var hits int

func RacyPackageVariable() (a, b func()) {
	a = func() {
		hits++ // race: hits
	}
	return a, a
}

func RacyCaptured() (a, b func()) {
	count := 0
	a = func() {
		count++ // race: count
	}
	return a, a
}

func RacyPointer() (a, b func()) {
	p := new(int)
	a = func() {
		*p = 1 // race: *p
	}
	b = func() {
		use(*p) // race: *p
	}
	return a, b
}

func RacyStructCopy() (a, b func()) {
	s := newStore()
	a = func() {
		s.pair.y = 1 // race: s.pair.y
	}
	b = func() {
		use(s.pair) // race: s.pair
	}
	return a, b
}

func RacyValueReceiver() (a, b func()) {
	p := &pair{}
	a = func() {
		p.x = 1 // race: p.x
	}
	b = func() {
		use(p.sum()) // race: p
	}
	return a, b
}

func RacyMethodValue() (a, b func()) {
	p := &pair{}
	a = func() {
		p.x = 1 // race: p.x
	}
	b = func() {
		sum := p.sum // race: p
		use(sum())
	}
	return a, b
}

func RacyEmbedded() (a, b func()) {
	g := &guarded{}
	a = func() {
		g.Lock()
		g.x = 1 // race: g.x
		g.Unlock()
	}
	b = func() {
		use(g.sum()) // race: g
	}
	return a, b
}

func RacyTuple() (a, b func()) {
	s := newStore()
	a = func() {
		s.n, _ = two() // race: s.n
	}
	return a, a
}

func RacyTupleInIf() (a, b func()) {
	s := newStore()
	a = func() {
		var ok bool
		if s.n, ok = two(); !ok { // race: s.n
			return
		}
	}
	return a, a
}

func RacySelect() (a, b func()) {
	s := newStore()
	a = func() {
		ch := make(chan int, 1)
		ch <- 1
		select {
		case s.n = <-ch: // race: s.n
		default:
		}
	}
	return a, a
}

func RacyOwnGoroutines() (a, b func()) {
	a = func() {
		var wg sync.WaitGroup
		var last int
		wg.Go(func() {
			last = 1 // race: last
		})
		wg.Go(func() {
			last = 2 // race: last
		})
		wg.Wait()
		use(last)
	}
	return a, func() {}
}

// The search takes two goroutines of one request at one site for a single visit.
func RacyOwnGoroutinesOnOneLine() (a, b func()) {
	a = func() {
		var wg sync.WaitGroup
		total := 0
		for range 2 {
			wg.Go(func() {
				total++ // race: total
			})
		}
		wg.Wait()
	}
	b = func() {
		use(0)
	}
	return a, b
}

func RacyWriteAfterClose() (a, b func()) {
	s := newStore()
	done := make(chan struct{})
	a = func() {
		close(done)
		s.n = 1 // race: s.n
	}
	b = func() {
		<-done
		use(s.n) // race: s.n
	}
	return a, b
}

func RacyDoubleCheck() (a, b func()) {
	s := newStore()
	a = func() {
		if !s.ok { // race: s.ok
			s.mu.Lock()
			s.ok = true // race: s.ok
			s.mu.Unlock()
		}
	}
	return a, a
}

func RacyGeneric() (a, b func()) { return racyBox("v") }

func racyBox[T any](v T) (a, b func()) {
	c := &box[T]{}
	a = func() {
		c.value = v // race: c.value
	}
	return a, a
}

func MissedAtomicAndPlain() (a, b func()) {
	var n int64
	a = func() {
		atomic.AddInt64(&n, 1)
	}
	b = func() {
		use(n)
	}
	return a, b
}

func MissedLoadBeforeCall() (a, b func()) {
	s := newStore()
	a = func() {
		s.n = 1
	}
	b = func() {
		use(s.n + one())
	}
	return a, b
}

func MissedSliceEqual() (a, b func()) {
	s := newStore()
	a = func() {
		s.items[0] = 1
	}
	b = func() {
		use(slices.Equal(s.items, []int{1, 2, 3}))
	}
	return a, b
}

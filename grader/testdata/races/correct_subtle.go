package corpus

import (
	"container/list"
	"encoding/json"
	"strconv"
)

func CorrectStoreOfReceive() (a, b func()) {
	s := newStore()
	ch := make(chan int, 1)
	a = func() {
		s.n = <-ch
	}
	b = func() {
		s.n = 1
		ch <- 2
	}
	return a, b
}

func CorrectStoreOfReceiveAndOK() (a, b func()) {
	s := newStore()
	ch := make(chan int, 1)
	a = func() {
		s.n, s.ok = <-ch
	}
	b = func() {
		s.n, s.ok = 1, false
		ch <- 2
	}
	return a, b
}

func CorrectStoreInSelect() (a, b func()) {
	s := newStore()
	ch := make(chan int, 1)
	var never chan int
	a = func() {
		select {
		case s.n = <-ch:
		case <-never:
		}
	}
	b = func() {
		s.n = 1
		ch <- 2
	}
	return a, b
}

func CorrectStoreOfLockingCall() (a, b func()) {
	s := newStore()
	a = func() {
		s.n = s.locked()
		s.mu.Unlock()
	}
	b = func() {
		s.set()
	}
	return a, b
}

func CorrectAddOfLockingCall() (a, b func()) {
	s := newStore()
	a = func() {
		s.n += s.locked()
		s.mu.Unlock()
	}
	b = func() {
		s.set()
	}
	return a, b
}

func CorrectMapStoreOfLockingCall() (a, b func()) {
	s := newStore()
	a = func() {
		s.m["k"] = s.locked()
		s.mu.Unlock()
	}
	b = func() {
		s.set()
	}
	return a, b
}

func CorrectKeyOfLockingCall() (a, b func()) {
	s := newStore()
	a = func() {
		use(s.m[strconv.Itoa(s.locked())])
		s.mu.Unlock()
	}
	b = func() {
		s.set()
	}
	return a, b
}

func CorrectIndexOfLockingCall() (a, b func()) {
	s := newStore()
	a = func() {
		use(s.items[s.locked()-1])
		s.mu.Unlock()
	}
	b = func() {
		s.set()
	}
	return a, b
}

func CorrectTupleOfLockingCall() (a, b func()) {
	s := newStore()
	a = func() {
		s.n, s.ok = s.lockedPair()
		s.mu.Unlock()
	}
	b = func() {
		s.set()
	}
	return a, b
}

func CorrectPushOfLockingCall() (a, b func()) {
	s := newStore()
	order := list.New()
	a = func() {
		order.PushBack(s.locked())
		s.mu.Unlock()
	}
	return a, a
}

func CorrectLoadAfterCall() (a, b func()) {
	s := newStore()
	a = func() {
		n, _ := func() (int, int) { return s.n, s.locked() }()
		s.mu.Unlock()
		use(n)
	}
	b = func() {
		s.set()
	}
	return a, b
}

func CorrectUnmarshalInReturn() (a, b func()) {
	a = func() {
		decode := func() ([]int, error) {
			var p []int
			return p, json.Unmarshal([]byte(`[1]`), &p)
		}
		p, _ := decode()
		expect(len(p) == 1)
	}
	return a, a
}

func CorrectPathLoadedAfterCall() (a, b func()) {
	a = func() {
		p := &pair{}
		move := func() int {
			p = &pair{x: 5}
			return 1
		}
		x, _ := p.x, move()
		p.y = move()
		expect(x == 5 && p.y == 1)
	}
	return a, a
}

func CorrectTargetThatMoves() (a, b func()) {
	a = func() {
		p := &pair{}
		old := p
		none := func() (*pair, int) { return nil, 1 }
		p, p.x = none()
		expect(old.x == 1)
	}
	return a, a
}

func CorrectDeferredDelete() (a, b func()) {
	s := newStore()
	a = func() {
		defer s.mu.Unlock()
		defer delete(s.m, "k")
		s.mu.Lock()
	}
	b = func() {
		s.set()
	}
	return a, b
}

func CorrectNotReads() (a, b func()) {
	s := newStore()
	a = func() {
		s.n, s.array[0], s.pair.x = 1, 1, 1
	}
	b = func() {
		use(&s.n)
		s.pair.setY(1)
		const size = len(s.array)
		for i := range s.array {
			use(i + size)
		}
		use(s.array[1:])
	}
	return a, b
}

func CorrectRangeOverIndices() (a, b func()) {
	s := newStore()
	a = func() {
		s.items[0] = 1
	}
	b = func() {
		for i := range s.items {
			use(i)
		}
	}
	return a, b
}

func CorrectShortCircuit() (a, b func()) {
	s := newStore()
	a = func() {
		s.n = 1
	}
	b = func() {
		expect(one() == 1 || s.n == 0)
	}
	return a, b
}

func CorrectZeroSize() (a, b func()) {
	x, y := new(struct{}), new(struct{})
	a = func() {
		*x = struct{}{}
	}
	b = func() {
		*y = struct{}{}
	}
	return a, b
}

func CorrectPanics() (a, b func()) {
	a = func() {
		var none *store
		s := &store{}
		expect(panics(func() { none.n++ }))
		expect(panics(func() { s.m["k"] = one() }))
		expect(panics(func() { s.items[1] = 1 }))
		expect(!panics(func() {
			for range none.array {
			}
		}))
	}
	return a, a
}

func CorrectLabelsAndShadows() (a, b func()) {
	s := newStore()
	a = func() {
		len, true := 2, 0
		goto loop
	loop:
		for _, item := range s.items {
			for range s.m {
				true += item
				continue loop
			}
		}
		expect(true == 3*len)
	}
	return a, a
}

package corpus

import (
	"container/list"
	"context"
	"slices"
	"sort"
	"sync"
	"sync/atomic"
)

func CorrectMutex() (a, b func()) {
	s := newStore()
	a = func() {
		s.set()
	}
	return a, a
}

func CorrectReadLock() (a, b func()) {
	s := newStore()
	a = func() {
		s.rw.Lock()
		defer s.rw.Unlock()
		s.m["a"]++
	}
	b = func() {
		s.rw.RLock()
		defer s.rw.RUnlock()
		for k := range s.m {
			use(s.m[k])
		}
	}
	return a, b
}

func CorrectEmbeddedMutex() (a, b func()) {
	g := &guarded{}
	a = func() {
		g.Lock()
		defer g.Unlock()
		g.setY(g.sum())
	}
	return a, a
}

func CorrectChannelAsLock() (a, b func()) {
	s := newStore()
	turn := make(chan struct{}, 1)
	a = func() {
		turn <- struct{}{}
		s.n++
		<-turn
	}
	return a, a
}

func CorrectClose() (a, b func()) {
	s := newStore()
	done := make(chan struct{})
	a = func() {
		defer close(done)
		s.n = 1
	}
	b = func() {
		<-done
		expect(s.n == 1)
	}
	return a, b
}

func CorrectWaitGroup() (a, b func()) {
	a = func() {
		var wg sync.WaitGroup
		results := make([]int, 2)
		for i := 0; i < 2; i++ {
			wg.Go(func() { results[i] = i })
		}
		wg.Wait()
		expect(results[1] == 1)
	}
	return a, a
}

func CorrectOnce() (a, b func()) {
	s := newStore()
	var once sync.Once
	a = func() {
		once.Do(func() { s.n++ })
		expect(s.n == 1)
	}
	return a, a
}

func CorrectCond() (a, b func()) {
	s := newStore()
	ready := sync.NewCond(&s.mu)
	a = func() {
		ready.L.Lock()
		s.ok = true
		ready.L.Unlock()
		ready.Broadcast()
	}
	b = func() {
		ready.L.Lock()
		defer ready.L.Unlock()
		for !s.ok {
			ready.Wait()
		}
	}
	return a, b
}

func CorrectAtomicPointer() (a, b func()) {
	var shared atomic.Pointer[pair]
	a = func() {
		p := &pair{}
		p.x = 1
		shared.Store(p)
	}
	b = func() {
		p := shared.Load()
		expect(p == nil || p.x == 1)
	}
	return a, b
}

func CorrectSpinLock() (a, b func()) {
	s := newStore()
	var held atomic.Bool
	a = func() {
		for !held.CompareAndSwap(false, true) {
		}
		s.n++
		held.Store(false)
	}
	return a, a
}

func CorrectSpinOnFunctions() (a, b func()) {
	s := newStore()
	var held int32
	a = func() {
		for !atomic.CompareAndSwapInt32(&held, 0, 1) {
		}
		s.n++
		atomic.StoreInt32(&held, 0)
	}
	return a, a
}

func CorrectTryLock() (a, b func()) {
	s := newStore()
	a = func() {
		for !s.mu.TryLock() {
		}
		s.n++
		s.mu.Unlock()
	}
	return a, a
}

func CorrectSyncMap() (a, b func()) {
	var shared sync.Map
	a = func() {
		p := &pair{}
		p.x = 1
		kept, _ := shared.LoadOrStore("k", p)
		expect(kept.(*pair).x == 1)
	}
	return a, a
}

func CorrectContext() (a, b func()) {
	s := newStore()
	ctx, cancel := context.WithCancel(context.Background())
	a = func() {
		s.n = 1
		cancel()
	}
	b = func() {
		<-ctx.Done()
		expect(s.n == 1)
	}
	return a, b
}

func CorrectGeneric() (a, b func()) {
	c := &box[[]string]{}
	a = func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.value = grow(c.value, "a")
	}
	return a, a
}

func grow[S ~[]E, E any](s S, e E) S {
	for _, old := range s {
		use(old)
	}
	return append(append(s, s...), e)
}

func CorrectOtherFields() (a, b func()) {
	s := newStore()
	a = func() {
		s.pair.x++
		s.array[0]++
		s.items[0]++
	}
	b = func() {
		s.pair.setY(1)
		s.array[1]++
		s.items[1]++
	}
	return a, b
}

func CorrectOnlyReads() (a, b func()) {
	s := newStore()
	a = func() {
		use(s.m["k"] + len(s.m) + s.pair.sum() + slices.Max(s.items))
	}
	return a, a
}

func CorrectAppendToFullSlice() (a, b func()) {
	s := newStore()
	a = func() {
		use(append(s.items, 1))
	}
	return a, a
}

func CorrectSortOfSorted() (a, b func()) {
	items := []int{1, 2, 3}
	a = func() {
		sort.Ints(items)
	}
	return a, a
}

func CorrectSearchThatStopsEarly() (a, b func()) {
	s := newStore()
	a = func() {
		s.items[2] = 1
	}
	b = func() {
		expect(slices.Contains(s.items, 3))
		for _, item := range s.items {
			use(item)
			break
		}
	}
	return a, b
}

func CorrectMoveOfFront() (a, b func()) {
	order := list.New()
	first := order.PushFront(1)
	a = func() {
		order.MoveToFront(first)
	}
	return a, a
}

func CorrectMoveAndLength() (a, b func()) {
	order := list.New()
	last := order.PushFront(1)
	order.PushFront(2)
	a = func() {
		order.MoveToFront(last)
	}
	b = func() {
		expect(order.Len() == 2)
	}
	return a, b
}

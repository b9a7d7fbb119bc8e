package corpus

import (
	"bytes"
	"container/heap"
	"container/list"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
)

func RacyMapWrites() (a, b func()) {
	s := newStore()
	a = func() {
		s.m["a"] = 1 // race: s.m
	}
	return a, a
}

func RacyMapRead() (a, b func()) {
	s := newStore()
	a = func() {
		s.m["a"]++ // race: s.m
	}
	b = func() {
		_, ok := s.m["b"] // race: s.m
		use(ok)
	}
	return a, b
}

func RacyMapWriteOfCall() (a, b func()) {
	s := newStore()
	a = func() {
		s.m["a"] = one() // race: s.m
	}
	return a, a
}

func RacyMapKeyOfCall() (a, b func()) {
	s := newStore()
	a = func() {
		s.m["a"] = 1 // race: s.m
	}
	b = func() {
		use(s.m[strconv.Itoa(one())]) // race: s.m
	}
	return a, b
}

func RacyMapDelete() (a, b func()) {
	s := newStore()
	a = func() {
		delete(s.m, "k") // race: s.m
	}
	b = func() {
		use(len(s.m)) // race: s.m
	}
	return a, b
}

func RacyMapClear() (a, b func()) {
	s := newStore()
	a = func() {
		clear(s.m) // race: s.m
	}
	b = func() {
		for k := range s.m { // race: s.m
			use(k)
		}
	}
	return a, b
}

func RacyMapKeys() (a, b func()) {
	s := newStore()
	a = func() {
		s.m["a"] = 1 // race: s.m
	}
	b = func() {
		use(slices.Sorted(maps.Keys(s.m))) // race: s.m
	}
	return a, b
}

func RacyMapCopy() (a, b func()) {
	s := newStore()
	more := map[string]int{"a": 1}
	a = func() {
		maps.Copy(s.m, more) // race: s.m
	}
	return a, a
}

func RacyElement() (a, b func()) {
	s := newStore()
	a = func() {
		s.items[1] = 1 // race: s.items[1]
	}
	return a, a
}

func RacyArrayElement() (a, b func()) {
	s := newStore()
	a = func() {
		s.array[2]++ // race: s.array[2]
	}
	b = func() {
		use(s.array) // race: s.array
	}
	return a, b
}

func RacyAppend() (a, b func()) {
	s := newStore()
	a = func() {
		s.items = append(s.items, 1) // race: s.items
	}
	return a, a
}

func RacyAppendToSpareRoom() (a, b func()) {
	base := make([]int, 1, 4)
	a = func() {
		use(append(base, 1)) // race: base
	}
	return a, a
}

func RacyCopy() (a, b func()) {
	s := newStore()
	a = func() {
		copy(s.items, []int{7, 8}) // race: s.items
	}
	b = func() {
		use(s.items[1]) // race: s.items[1]
	}
	return a, b
}

func RacyRange() (a, b func()) {
	s := newStore()
	a = func() {
		s.items[2] = 1 // race: s.items[2]
	}
	b = func() {
		for _, item := range s.items { // race: s.items
			use(item)
		}
	}
	return a, b
}

func RacySort() (a, b func()) {
	s := newStore()
	a = func() {
		slices.Sort(s.items) // race: s.items
	}
	return a, a
}

func RacyListPush() (a, b func()) {
	order := list.New()
	a = func() {
		order.PushBack(one()) // race: order
	}
	return a, a
}

func RacyListMove() (a, b func()) {
	order := list.New()
	last := order.PushFront(1)
	order.PushFront(2)
	var rw sync.RWMutex
	a = func() {
		rw.RLock()
		defer rw.RUnlock()
		order.MoveToFront(last) // race: order
	}
	return a, a
}

func RacyListRemove() (a, b func()) {
	order := list.New()
	last := order.PushFront(1)
	order.PushFront(2)
	a = func() {
		order.Remove(last) // race: order
	}
	b = func() {
		use(order.Len()) // race: order
	}
	return a, b
}

func RacyBuilder() (a, b func()) {
	var text strings.Builder
	a = func() {
		text.WriteString("a") // race: text
	}
	b = func() {
		use(text.String()) // race: text
	}
	return a, b
}

func RacyBuffer() (a, b func()) {
	text := new(bytes.Buffer)
	a = func() {
		text.WriteByte(1) // race: text
	}
	return a, a
}

type numbers []int

func (h numbers) Len() int           { return len(h) }
func (h numbers) Less(i, j int) bool { return h[i] < h[j] }
func (h numbers) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *numbers) Pop() any          { return nil }

func RacyHeap() (a, b func()) {
	h := &numbers{}
	a = func() {
		heap.Push(h, 1) // race: h
	}
	return a, a
}

func (h *numbers) Push(x any) {
	*h = append(*h, x.(int)) // race: *h
}

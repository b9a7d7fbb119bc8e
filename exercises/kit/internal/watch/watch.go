// Package watch is what the learner's code calls once the grader has rewritten it
// to look for data races. Under plain go test nothing is rewritten, and it is idle.
package watch

import (
	"sync/atomic"
	"unsafe"
)

// Kind says what is about to happen at a site.
type Kind int

// The kinds. Sync is a use of a lock, an atomic or a channel: a place to pause, and never a race.
const (
	Read Kind = iota
	Write
	Sync
)

// Site is one place in the learner's file that touches memory which may be shared.
type Site struct {
	File string
	Line int
	// Name is the expression as the learner wrote it, such as c.flights.
	Name string
	Kind Kind
}

// Access is a goroutine that is about to touch Size bytes at Address.
type Access struct {
	*Site
	Address unsafe.Pointer
	Size    uintptr
}

// Overlaps reports whether two accesses touch the same byte.
func (a Access) Overlaps(b Access) bool {
	return uintptr(a.Address) < uintptr(b.Address)+b.Size && uintptr(b.Address) < uintptr(a.Address)+a.Size
}

// Conflicts reports whether two accesses are a data race if they can happen at the same moment.
func (a Access) Conflicts(b Access) bool {
	return a.Kind != Sync && b.Kind != Sync && (a.Kind == Write || b.Kind == Write) && a.Overlaps(b)
}

// Rewritten is set by the rewritten package, before any of its code runs.
var Rewritten bool

var observer atomic.Pointer[func(Access)]

// Observe sends every later access to observe, on the goroutine that makes it. Nil stops that.
func Observe(observe func(Access)) {
	if observe == nil {
		observer.Store(nil)
		return
	}
	observer.Store(&observe)
}

// Reach announces an access, and may keep the goroutine waiting. Nothing that
// synchronises may come between it and the access, or a race could be reported that is none.
func Reach(site *Site, address unsafe.Pointer, size uintptr) {
	if observe := observer.Load(); observe != nil && address != nil && size > 0 {
		(*observe)(Access{site, address, size})
	}
}

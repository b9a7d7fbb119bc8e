package explore

import (
	"fmt"
	"runtime"
	"sync"

	"stalemate/exercises/kit/internal/sched"
	"stalemate/exercises/kit/internal/watch"
)

const (
	// maxTouches is how many different accesses of one order are remembered.
	maxTouches = 500
	// maxSpins is how many accesses the others may make before a parked goroutine is let go. They may be spinning until it moves.
	maxSpins = 20_000
)

// visit is the nth time, in one order, that anyone reaches a site.
type visit struct {
	site *watch.Site
	nth  int
}

// touch is an access by a request.
type touch struct {
	watch.Access
	task *sched.Task
}

// visited is a touch, and which visit to its site that was.
type visited struct {
	touch
	nth int
}

// watcher follows the learner's accesses in one order. It either remembers them, or parks one visit
// and waits for another goroutine to come to the same memory. A nil watcher does nothing.
type watcher struct {
	target visit // zero to remember
	order  *order

	mu      sync.Mutex
	visits  map[*watch.Site]int
	touches []visited
	times   map[touch]int
	parked  *touch
	spins   int
	found   error
}

func (w *watcher) start(o *order) {
	if w != nil {
		w.order = o
		w.visits = map[*watch.Site]int{}
		w.times = map[touch]int{}
		watch.Observe(w.reach)
	}
}

func (w *watcher) stop() {
	if w != nil {
		watch.Observe(nil)
	}
}

func (w *watcher) race() error {
	if w == nil {
		return nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.found
}

// hasParked stays true after the goroutine has gone on.
func (w *watcher) hasParked() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.visits[w.target.site] >= w.target.nth
}

func (w *watcher) reach(a watch.Access) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.visits[a.Site]++
	switch {
	case w.found != nil:
	case w.target.site == nil:
		w.remember(touch{a, w.order.scheduler.Moving()})
	case w.target == visit{a.Site, w.visits[a.Site]}:
		w.park(a)
	case w.parked == nil:
	case w.parked.Conflicts(a):
		w.meet(*w.parked, touch{a, w.order.scheduler.Caller()})
	case w.spins == maxSpins:
		w.order.scheduler.Unpark()
		w.unlocked(runtime.Gosched) // wasm preempts nobody
	default:
		w.spins++
	}
}

func (w *watcher) unlocked(do func()) {
	w.mu.Unlock()
	defer w.mu.Lock()
	do()
}

func (w *watcher) remember(t touch) {
	// A second time may be another goroutine of the same request. A third says nothing new.
	if w.times[t] == 2 || len(w.touches) == maxTouches {
		return
	}
	w.times[t]++
	w.touches = append(w.touches, visited{t, w.visits[t.Site]})
}

func (w *watcher) park(a watch.Access) {
	task := w.order.scheduler.Caller()
	if task == nil {
		return
	}
	w.parked = &touch{a, task}
	w.note(*w.parked, "pauses just before it "+verbs[a.Kind]+" "+a.Name, false)
	w.unlocked(func() { w.order.scheduler.Park(task) })
	w.parked = nil
}

var verbs = map[watch.Kind]string{watch.Read: "reads", watch.Write: "writes", watch.Sync: "uses"}

// meet reports two goroutines that both stand before the same memory. That is a data race by definition.
func (w *watcher) meet(first, second touch) {
	w.note(second, verbs[second.Kind]+" "+second.Name, true)
	w.note(first, verbs[first.Kind]+" "+first.Name+" at the same moment", true)
	other := "another goroutine"
	if second.task != nil && second.task != first.task {
		other = second.task.Name
	}
	what := "it"
	if second.Name != first.Name {
		what = "the same memory, as " + second.Name + ","
	}
	w.found = raceError(fmt.Sprintf("Data race on %s: %s %s it at line %d while %s %s %s at line %d, and no lock or channel puts one before the other. "+
		"On a real server that loses updates, and on a map it ends the process. Hold the same mutex in both places.",
		first.Name, first.task.Name, verbs[first.Kind], first.Line, other, verbs[second.Kind], what, second.Line))
}

func (w *watcher) note(t touch, text string, failed bool) {
	event := sched.Event{Text: text, Failed: failed, File: t.File, Line: t.Line}
	if t.task != nil {
		event.Request = t.task.Name
	}
	w.order.scheduler.Stage.Note(event)
}

type raceError string

func (e raceError) Error() string { return string(e) }

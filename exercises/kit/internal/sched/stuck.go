package sched

import (
	"fmt"
	"slices"
	"strings"
)

// mostNamed is how many requests and lines a StuckError names.
const mostNamed = 3

// StuckError is a deadlock or an endless retry.
type StuckError struct {
	Requests []string
	Retrying bool

	places []Event
}

func (e *StuckError) Error() string {
	who := strings.Join(e.Requests[:min(len(e.Requests), mostNamed)], " and ")
	if more := len(e.Requests) - mostNamed; more > 0 {
		who += fmt.Sprintf(" and %d more", more)
	}
	if len(e.places) > 0 {
		who = fmt.Sprintf("Line %d of %s: %s", e.places[0].Line, e.places[0].File, who)
	}
	if e.Retrying {
		return who + " never finished: the code keeps retrying. A retry loop must sleep on the clock, so that others can move, and must be able to end"
	}
	return who + " never finished: the code waits for a lock or a channel that nobody is left to release"
}

// Stuck names the requests that have not ended, and adds where they stand to the diagram. It returns nil if there are none.
func (s *Scheduler) Stuck(retrying bool) error {
	stuck := s.stuck(retrying)
	if stuck == nil {
		return nil
	}
	for _, place := range stuck.places {
		s.Stage.Note(place)
	}
	return stuck
}

func (s *Scheduler) stuck(retrying bool) *StuckError {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.unfinished == 0 {
		return nil
	}
	stuck := &StuckError{Retrying: retrying}
	for _, task := range s.tasks {
		if !task.done && !task.background {
			stuck.Requests = append(stuck.Requests, task.Name)
			stuck.Retrying = stuck.Retrying || task.spinning
		}
	}
	waiting := slices.DeleteFunc(s.goroutines(), func(g *goroutine) bool { return g.task == nil || g.task.done || g.task.background })
	slices.SortFunc(waiting, func(a, b *goroutine) int { return a.id - b.id })
	// Whoever waits for a lock is nearer to the cause than those who wait for them.
	slices.SortStableFunc(waiting, func(a, b *goroutine) int { return b.waitsForLock() - a.waitsForLock() })
	for _, g := range waiting {
		place := Event{Request: g.task.Name, Text: "waits here for ever", Failed: true}
		if stuck.Retrying && g.waitsForLock() == 0 {
			place.Text = "is still trying here"
		}
		place.File, place.Line = g.place()
		if place.Line > 0 && len(stuck.places) < mostNamed {
			stuck.places = append(stuck.places, place)
		}
	}
	return stuck
}

func (g *goroutine) waitsForLock() int {
	if strings.HasPrefix(g.state, "sync.Mutex") || strings.HasPrefix(g.state, "sync.RWMutex") {
		return 1
	}
	return 0
}

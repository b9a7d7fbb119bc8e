package sched

import (
	"math"
	"runtime"
)

const (
	// maxIdleJumps is how often the clock may move with no request ending.
	maxIdleJumps = 5000
	// Above crowd goroutines, states are read once a tick, not once a goroutine.
	crowd = 24
)

// driver is whoever moves the clock.
type driver int

const (
	nobody driver = iota
	check         // a check that is inside RunUntil, Wait or a held run
	helper        // a goroutine that stands in while the check calls learner code directly
)

// ensureDriver needs s.mu.
func (s *Scheduler) ensureDriver() {
	if s.driver == nobody && len(s.sleepers) > 0 {
		s.driver = helper
		go s.standIn(s.epoch)
	}
}

// standIn moves the clock whenever the check itself is blocked in learner code.
// It leaves when it has nothing to wake, so that Go can still detect a deadlock.
func (s *Scheduler) standIn(epoch int) {
	for jumps := 0; ; {
		runtime.Gosched()
		s.mu.Lock()
		replaced := s.epoch != epoch
		idle := len(s.sleepers) == 0 || jumps == maxIdleJumps
		if idle && !replaced {
			s.driver = nobody
		}
		s.mu.Unlock()
		if idle || replaced {
			return
		}
		if othersBlocked() {
			s.mu.Lock()
			if s.epoch == epoch && len(s.sleepers) > 0 {
				s.wakeFirst()
				jumps++
			}
			s.mu.Unlock()
		}
	}
}

func (s *Scheduler) takeOver() {
	s.mu.Lock()
	s.driver = check
	s.epoch++
	s.mu.Unlock()
	s.settle()
}

func (s *Scheduler) handBack() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.driver, s.moving = nobody, nil
	s.ensureDriver()
}

// wakeFirst needs s.mu.
func (s *Scheduler) wakeFirst() {
	w := s.sleepers[0]
	s.sleepers = s.sleepers[1:]
	s.now, s.moving = max(s.now, w.until), w.task
	close(w.resume)
}

// release wakes or starts whatever is first, unless that is after limit.
func (s *Scheduler) release(limit int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	canWake := len(s.sleepers) > 0 && s.sleepers[0].until <= limit
	canStart := len(s.pending) > 0 && s.pending[0].at <= limit
	switch {
	case canWake && (!canStart || s.sleepers[0].until <= s.pending[0].at):
		s.wakeFirst()
	case canStart:
		task := s.pending[0]
		s.pending, s.now = s.pending[1:], max(s.now, task.at)
		s.start(task)
	}
	return canWake || canStart
}

// runNextTick does everything that is due at the first tick that has work.
func (s *Scheduler) runNextTick(limit int) bool {
	if !s.release(limit) {
		return false
	}
	for more := true; more; more = s.release(s.Now()) {
		if runtime.NumGoroutine() > crowd {
			s.yield()
		} else {
			s.settle()
		}
	}
	s.settle()
	return true
}

// RunUntil moves the clock to tick, running all that falls due on the way.
func (s *Scheduler) RunUntil(tick int) {
	s.takeOver()
	defer s.handBack()
	for more := true; more; {
		more = s.runNextTick(tick)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.now = max(s.now, tick)
}

// Wait runs until only has ended, or every request if only is nil. It returns
// an error if that will never happen.
func (s *Scheduler) Wait(only *Task) error {
	s.takeOver()
	defer s.handBack()
	for idle, lastFinished := 0, 0; ; idle++ {
		s.mu.Lock()
		done := s.unfinished == 0 || only != nil && only.done
		if s.finished != lastFinished {
			idle, lastFinished = 0, s.finished
		}
		s.mu.Unlock()
		switch {
		case done:
			return nil
		case idle > maxIdleJumps:
			return s.Stuck(true)
		case !s.runNextTick(math.MaxInt):
			return s.Stuck(false)
		}
	}
}

package counter_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"stalemate/exercises/kit/explore"
	"stalemate/exercises/kit/shop"
	"stalemate/exercises/kit/sim"
)

func faults() []sim.Fault {
	return []sim.Fault{sim.FailedCall(sim.Database), sim.LostReply(sim.Database), sim.Cancellation()}
}

func (s server) visit(id int) func(context.Context) {
	return func(ctx context.Context) {
		s.view(id, 1)
		s.Remark(ctx, "", fmt.Sprint("has viewed product ", id))
	}
}

func TestAnyCallOfThreeFlushesFails(t *testing.T) {
	explore.Options{Steps: 5000}.Check(t, func(w *sim.World) explore.Judge {
		s := open(w).start()
		w.AllowUpTo(3, faults()...)
		var broken error
		w.Go("Server", func(ctx context.Context) {
			for range 3 {
				s.view(coffee, 2)
				s.view(tea, 1)
				broken = cmp.Or(broken, s.flushAlone(ctx))
			}
		})
		return func() error { return cmp.Or(broken, s.settles()) }
	})
}

// flushAlone judges the result of a flush that overlaps no other.
func (s server) flushAlone(ctx context.Context) error {
	before := len(s.Log())
	err := s.yours.Flush(ctx)
	switch {
	case err == nil:
		return s.eachOnce()
	case ctx.Err() == nil && !slices.ContainsFunc(s.Log()[before:], sim.Call.Unanswered):
		return complain("Flush returned the error %q, although none of its calls failed.", err)
	case !errors.Is(err, shop.ErrUnavailable) && !errors.Is(err, context.Canceled):
		return complain("A call failed, and Flush returned %q, which does not wrap its error.", err)
	}
	return s.noneTwice()
}

// overlapping has two requests that view and flush on one server, after some flushes that failed.
func overlapping(earlierFailures int) explore.Scenario {
	return func(w *sim.World) explore.Judge {
		s := open(w).start()
		var broken error
		for range earlierFailures {
			s.view(coffee, 1)
			broken = cmp.Or(broken, s.flushDuring(lostCall(), 0))
		}
		s.view(coffee, 2)
		w.AllowUpTo(2, sim.FailedCall(sim.Database), sim.LostReply(sim.Database), sim.SlowAnswer(sim.Database))
		flush := func(ctx context.Context) {
			// Only the count is judged: the other flush may hold this one's views.
			_ = s.yours.Flush(ctx)
		}
		w.Go("Request A", func(ctx context.Context) {
			flush(ctx)
			s.visit(coffee)(ctx)
			flush(ctx)
		})
		w.Go("Request B", func(ctx context.Context) {
			s.visit(coffee)(ctx)
			flush(ctx)
			s.visit(tea)(ctx)
		})
		return func() error { return cmp.Or(broken, s.settles()) }
	}
}

func TestTwoFlushesOverlap(t *testing.T) {
	explore.Options{Steps: 6000}.Check(t, overlapping(0))
}

func TestTwoFlushesOverlapAfterAnOutage(t *testing.T) {
	explore.Options{Steps: 6000}.Check(t, overlapping(2))
}

func TestViewsDuringFlushesCountOnceWithoutADataRace(t *testing.T) {
	explore.Options{Steps: 5000, DataRaces: true}.Check(t, func(w *sim.World) explore.Judge {
		s := open(w).start()
		s.view(coffee, 1)
		broken := s.flushDuring(lostReply(), 0)
		s.view(coffee, 1)
		w.Allow(sim.LostReply(sim.Database))
		for _, name := range []string{"Flush", "Second flush"} {
			w.Go(name, func(ctx context.Context) { _ = s.yours.Flush(ctx) }) // the count is the judge
		}
		w.Go("Ana", s.visit(coffee))
		w.Go("Boris", s.visit(coffee))
		return func() error { return cmp.Or(broken, s.settles()) }
	})
}

func TestViewDoesNotWaitForASlowFlush(t *testing.T) {
	s := open(sim.New()).start()
	s.view(coffee, 1)
	s.require(t, s.flushDuring(lostCall(), 0))
	s.view(tea, 1)
	s.SetLatency(sim.Database, 2)
	s.Go("Flush", func(ctx context.Context) { _ = s.yours.Flush(ctx) }) // the count is the judge
	var waited error
	for tick := 1; tick < 8; tick += 2 {
		s.GoAt(tick, "Visitor", func(ctx context.Context) {
			s.visit(coffee)(ctx)
			if s.Now() > tick {
				waited = complain("A view arrived at tick %d, during a slow flush, and Record returned at tick %d. Do not hold Record's lock while you call the database.", tick, s.Now())
			}
		})
	}
	s.require(t, s.Wait())
	s.require(t, waited)
	s.require(t, s.settles())
}

func TestLongOutageLosesNothing(t *testing.T) {
	s := open(sim.New()).start()
	for i := range 70 {
		s.view(i%3, 1)
		s.require(t, s.flushDuring(lostCall(), 0))
	}
	s.require(t, s.settles())
}

func TestBacklogHasNoLimitOfSizeOrAge(t *testing.T) {
	const busy, quiet = 300, 120
	s := open(sim.New()).start()
	calls, arrives := 0, false
	// Most of these calls bypass the world's log, because each flush may try the whole backlog again.
	s.db.mishap = func(call func() error) error {
		if calls++; calls > busy*mostFailures {
			return call() // an endless retry, which other checks report
		}
		if arrives {
			arrives = false
			_ = call() // this is the reply that is lost
		}
		return shop.ErrUnavailable
	}
	s.require(t, s.Do("Server", func(ctx context.Context) {
		for i := range busy + quiet {
			if i < busy {
				s.view(coffee, 1)
			}
			calls, arrives = 0, i < busy && i%3 == 0
			_ = s.yours.Flush(ctx) // the count is the judge
		}
	}))
	s.db.mishap = nil
	if err := s.settles(); err != nil {
		t.Fatalf("Every call failed for %d flushes, though some took effect. The first %d flushes each had a new view. %v", busy+quiet, busy, err)
	}
}

func TestThousandsOfBatchesDoNotCollide(t *testing.T) {
	const flushes = 3000
	s := open(sim.New())
	steady := s.start()
	for range flushes {
		for _, on := range []server{steady, s.start()} {
			on.view(coffee, 1)
			if err := cmp.Or(on.yours.Flush(s.Context()), s.eachOnce()); err != nil {
				t.Fatalf("One server flushed again and again, while another restarted before each of its flushes. %v", err)
			}
		}
	}
}

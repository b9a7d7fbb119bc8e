package counter_test

import (
	"context"
	"fmt"
	"testing"

	counter "stalemate/content/exercises/view-counter"
	"stalemate/exercises/kit/explore"
	"stalemate/exercises/kit/sim"
)

// These searches have one product, so that a map's order cannot change the orders that they try.

func (s server) visitor(name string) {
	s.Go(name, func(ctx context.Context) {
		s.Record(7)
		s.Remark(ctx, "", "has viewed product 7")
	})
}

func (s server) flusher(name string) {
	s.Go(name, func(ctx context.Context) { _ = s.Flush(ctx) }) // the last count is the judge
}

// complain makes an error of a whole sentence for the learner.
func complain(format string, args ...any) error { return fmt.Errorf(format, args...) }

// endsWith flushes once more, and then counts the views in the database.
func (s server) endsWith(views int) explore.Judge {
	return func() error {
		s.flusher("Last flush")
		if err := s.Wait(); err != nil || s.Views(7) == views {
			return err
		}
		return complain("Product 7 was viewed %d times, and after the last flush the database has %d.", views, s.Views(7))
	}
}

func TestViewsDuringFlushesCountOnceWithoutADataRace(t *testing.T) {
	explore.Options{Steps: 3000, DataRaces: true}.Check(t, func(w *sim.World) explore.Judge {
		s := open(t, w)
		s.Record(7)
		w.AllowUpTo(2, sim.FailedCall(sim.Database), sim.Cancellation("Flush"))
		s.flusher("Flush")
		s.visitor("Ana")
		s.flusher("Second flush")
		s.visitor("Boris")
		return s.endsWith(3)
	})
}

func TestFirstViewsCountOnceWithoutADataRace(t *testing.T) {
	for earlier := range 2 { // a product that is new, and one whose views have all been written
		explore.Options{Steps: 600, DataRaces: true}.Check(t, func(w *sim.World) explore.Judge {
			s := open(t, w)
			s.view(7, earlier)
			s.flush()
			s.visitor("Ana")
			s.visitor("Boris")
			s.flusher("Flush")
			return s.endsWith(earlier + 2)
		})
	}
}

func TestViewsAtShutdownCountOnceWithoutADataRace(t *testing.T) {
	explore.Options{Steps: 2000, DataRaces: true}.Check(t, func(w *sim.World) explore.Judge {
		s := open(t, w)
		s.Record(7)
		w.Allow(sim.FailedCall(sim.Database))
		running, shutDown := context.WithCancel(w.Context())
		// atTheFirstFlush queues a step that may come before, during or after Run's first flush.
		atTheFirstFlush := func(name, what string, do func()) {
			w.Go(name, func(ctx context.Context) {
				_ = w.Clock().Sleep(ctx, counter.Interval) // nothing cancels ctx or fails this call
				_ = w.Call(ctx, "server", what, func() error { return nil })
				do()
			})
		}
		w.Go("Run", func(ctx context.Context) {
			ctx, cancel := context.WithCancel(ctx)
			defer cancel()
			context.AfterFunc(running, cancel)
			_ = s.Run(ctx) // the last count is the judge
		})
		atTheFirstFlush("Operator", "shut down", shutDown)
		atTheFirstFlush("Ana", "view product 7", func() { s.Record(7) })
		return s.endsWith(2)
	})
}

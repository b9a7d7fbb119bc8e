package counter_test

import (
	"context"
	"fmt"
	"testing"

	"stalemate/exercises/kit/explore"
	"stalemate/exercises/kit/sim"
)

func TestViewsAndFlushesShareMemoryWithoutADataRace(t *testing.T) {
	explore.Options{Steps: 3000, DataRaces: true}.Check(t, func(w *sim.World) explore.Judge {
		s := open(t, w)
		s.Record(7)
		w.Allow(sim.FailedCall(sim.Database))
		for _, name := range []string{"Flush", "Second flush"} {
			w.Go(name, func(ctx context.Context) { _ = s.Flush(ctx) })
		}
		for _, name := range []string{"Ana", "Boris"} {
			w.Go(name, func(ctx context.Context) {
				s.Record(7)
				w.Remark(ctx, "", "has viewed product 7")
			})
		}
		return func() error {
			if err := w.Do("Last flush", func(ctx context.Context) { _ = s.Flush(ctx) }); err != nil || w.Views(7) == 3 {
				return err
			}
			return fmt.Errorf("product 7 was viewed 3 times, and after the last flush the database has %d", w.Views(7))
		}
	})
}

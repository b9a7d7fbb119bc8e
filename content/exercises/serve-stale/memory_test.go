package stale_test

import (
	"context"
	"testing"

	"stalemate/exercises/kit/explore"
	"stalemate/exercises/kit/sim"
)

func TestRequestsOnOneServerShareMemoryWithoutADataRace(t *testing.T) {
	explore.Options{Steps: 3000, MaxStall: 4, DataRaces: true}.Check(t, func(w *sim.World) explore.Judge {
		f := cached(w, 7, 1490, 1290)
		f.SetLatency(sim.Database, 0)
		f.AdvanceTo(20)
		w.Allow(sim.FailedCall(sim.Database))
		for _, name := range []string{"Ana", "Boris"} {
			w.Go(name, func(ctx context.Context) { _, _ = f.servers[0].Product(ctx, 7) })
		}
		return func() error { return nil } // other checks judge the answers
	})
}

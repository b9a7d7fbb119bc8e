package flight_test

import (
	"context"
	"testing"

	"stalemate/exercises/kit/explore"
	"stalemate/exercises/kit/sim"
)

func TestRequestsShareMemoryWithoutADataRace(t *testing.T) {
	explore.Options{Steps: 3000, DataRaces: true}.Check(t, func(w *sim.World) explore.Judge {
		s := open(w, w.DB(), w.Cache())
		w.Allow(sim.FailedCall(sim.Database), sim.Cancellation("Ana"))
		for _, name := range []string{"Ana", "Boris"} {
			w.Go(name, func(ctx context.Context) { _, _ = s.products.Product(ctx, 7) })
		}
		return func() error { return nil } // other checks judge the answers
	})
}

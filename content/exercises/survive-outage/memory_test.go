package pages_test

import (
	"context"
	"testing"

	pages "stalemate/content/exercises/survive-outage"
	"stalemate/exercises/kit/explore"
	"stalemate/exercises/kit/shop"
	"stalemate/exercises/kit/sim"
)

// twoViews overlap on one server. With outage, that has just seen the cache fail.
func twoViews(outage bool) explore.Scenario {
	return func(w *sim.World) explore.Judge {
		w.Put(shop.Product{ID: 7, Name: "Coffee", Price: 1490})
		server := pages.New(w.DB(), w.Cache(), w.Clock())
		view := func(ctx context.Context) { _, _ = server.View(ctx, 7) }
		if outage {
			w.Fail(sim.Cache, shop.ErrUnavailable)
			for range 3 {
				w.Go("Earlier", view)
				w.Advance(1)
			}
			w.Advance(10)
			w.Fail(sim.Cache, nil)
		}
		w.Allow(sim.FailedCall(sim.Cache))
		w.Go("Ana", view)
		w.Go("Boris", view)
		return func() error { return nil } // other checks judge the answers
	}
}

func TestViewsShareMemoryWithoutADataRace(t *testing.T) {
	explore.Options{Steps: 2000, DataRaces: true}.Check(t, twoViews(false))
}

func TestViewsAfterAnOutageShareMemoryWithoutADataRace(t *testing.T) {
	explore.Options{Steps: 3000, DataRaces: true}.Check(t, twoViews(true))
}

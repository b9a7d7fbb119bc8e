package store_test

import (
	"context"
	"testing"

	store "stalemate/content/exercises/shop-capstone"
	"stalemate/exercises/kit/explore"
	"stalemate/exercises/kit/shop"
	"stalemate/exercises/kit/sim"
)

func TestRequestsShareMemoryWithoutADataRace(t *testing.T) {
	coffee := shop.Product{ID: 7, Name: "Coffee", Category: "beans", Price: 1490, Stock: 9}
	explore.Options{Steps: 4000, MaxStall: 4, DataRaces: true}.Check(t, func(w *sim.World) explore.Judge {
		w.Put(coffee)
		s := yours(store.Services{DB: w.DB(), Cache: w.Cache(), Bus: w.Bus(), Clock: w.Clock(), Random: w.Random()})
		w.Allow(sim.FailedCall(sim.Database))
		for _, name := range []string{"Ana", "Boris"} {
			w.Go(name, func(ctx context.Context) {
				_, _ = s.Product(ctx, 7)
				_, _ = s.Category(ctx, "beans")
			})
		}
		w.Go("Admin", func(ctx context.Context) { _ = s.SaveProduct(ctx, coffee) })
		return func() error { return nil } // other checks judge the answers
	})
}

package stale_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"stalemate/exercises/kit/explore"
	"stalemate/exercises/kit/shop"
	"stalemate/exercises/kit/sim"
)

func TestFailedRebuildFallsBackOnTheOldCopy(t *testing.T) {
	f := cached(sim.New(), 4, 1175, 1225)
	f.Fail(sim.Database, shop.ErrUnavailable)
	ana := f.visit(30, "Ana", 4)
	f.AdvanceTo(39)
	f.expect(t, ana, 1175, 33, "The database was down, and the old copy was good until tick 59.")
	f.Fail(sim.Database, nil)
	f.visit(40, "Boris", 4)
	vera := f.visit(43, "Vera", 4)
	f.AdvanceTo(50)
	f.expect(t, vera, 1225, 43, "The database was back at tick 40, when Boris should have begun a new rebuild.")
}

func TestNoCopyIsServedAfter60Ticks(t *testing.T) {
	f := cached(sim.New(), 5, 860, 910)
	f.SetLatency(sim.Database, 0)
	f.Fail(sim.Database, shop.ErrUnavailable)
	f.visit(25, "Ana", 5)
	boris, vera := f.visit(59, "Boris", 5), f.visit(60, "Vera", 5)
	f.AdvanceTo(75)
	f.expect(t, boris, 860, 59, "The database was down, and the copy from tick 0 had one tick left.")
	if !vera.done {
		f.fail(t, "Vera came at tick 60 and is still waiting at tick 75. With no copy and a failed load, return the error.")
	}
	if !errors.Is(vera.err, shop.ErrUnavailable) {
		f.fail(t, "At tick 60 Vera got %s. The copy from tick 0 was too old by then, failed rebuilds or not, so she should get the database's error.", vera.answer())
	}
}

func TestCopyThatAgesOutDuringARebuildIsNotServed(t *testing.T) {
	f := cached(sim.New(), 5, 860, 910)
	f.Fail(sim.Database, shop.ErrUnavailable)
	ana := f.visit(58, "Ana", 5)
	f.AdvanceTo(75)
	if ana.done && ana.ended >= 60 && ana.err == nil {
		f.fail(t, "Ana came at tick 58, her rebuild failed, and at tick %d she got %s. The copy from tick 0 was too old by then. Look at its age again after the load.", ana.ended, shop.Euros(ana.product.Price))
	}
}

func TestRebuildDoesNotHoldUpAnotherProduct(t *testing.T) {
	f := cached(sim.New(), 1, 640, 690)
	f.price(8, 2150)
	f.visit(20, "Ana", 1)
	boris := f.visit(20, "Boris", 8)
	f.AdvanceTo(40)
	f.expect(t, boris, 2150, 23, "Nobody else was loading product 8. Each product needs a lock of its own.")
}

func TestShopAnswersWhileTheCacheIsDown(t *testing.T) {
	f := cached(sim.New(), 8, 2150, 1990)
	f.Fail(sim.Cache, shop.ErrUnavailable)
	ana := f.visit(25, "Ana", 8)
	f.AdvanceTo(30)
	f.expect(t, ana, 1990, 28, "The cache was down. An error from it does not mean that someone else holds the lock.")
}

func TestManyProductsLoadSideBySide(t *testing.T) {
	f := open(sim.New())
	f.SetLatency(sim.Database, 3)
	// These fall together with 7 in a table of locks, in a narrower type, or without their sign.
	ids := []int{0, -7, 7 + 1<<16, 7 + 1<<32, 7 + 720720*1000, math.MaxInt64, math.MinInt64}
	for id := 1; id <= 40; id++ {
		ids = append(ids, id)
	}
	var visits []*visit
	for i, id := range ids {
		f.price(id, 500+i)
		visits = append(visits, f.visit(0, fmt.Sprint("The customer for product ", id), id))
	}
	f.AdvanceTo(6)
	for i, v := range visits {
		if problem := v.problem(500+i, 5); problem != "" {
			t.Fatalf("%s A load takes 3 ticks, and all the other customers wanted other products. Each product needs a key and a lock of its own.", problem)
		}
	}
}

func TestUnknownProductIsNotFound(t *testing.T) {
	f := open(sim.New())
	f.SetLatency(sim.Database, 3)
	visits := []*visit{f.visit(0, "Ana", 404), f.visit(1, "Boris", 404), f.visit(5, "Vera", 404)}
	f.AdvanceTo(40)
	for _, v := range visits {
		if !v.done {
			f.fail(t, "%s asked for a product that does not exist, and is still waiting at tick 40. No copy will come: when the lock is free, take it and load.", v.name)
		}
		if !errors.Is(v.err, shop.ErrNotFound) {
			f.fail(t, "%s asked for a product that does not exist, and got %s. With no copy, return the database's error.", v.name, v.answer())
		}
	}
}

func TestOneFirstLoadInEveryOrder(t *testing.T) {
	explore.Options{Steps: 1200, MaxStall: 3}.Check(t, func(w *sim.World) explore.Judge {
		f := open(w)
		f.price(7, 1290)
		visits := []*visit{f.visit(0, "Ana", 7), f.visit(0, "Boris", 7)}
		return func() error {
			if loads := f.Calls(sim.Database); loads > 1 {
				return complain("In this order two requests with no copy made %d loads, and should make one. You may win the lock just after someone else has stored the copy.", loads)
			}
			for _, v := range visits {
				if problem := v.problem(1290, v.ended); problem != "" {
					return complaint(problem)
				}
			}
			return nil
		}
	})
}

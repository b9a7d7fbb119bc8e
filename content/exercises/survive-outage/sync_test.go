package pages_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	pages "stalemate/content/exercises/survive-outage"
	"stalemate/exercises/kit/explore"
	"stalemate/exercises/kit/shop"
	"stalemate/exercises/kit/sim"
)

// twoViews overlap on one server, after prepare has sent it earlier views. Any one call may fail, or Ana may leave.
func twoViews(prepare func(w *sim.World, view func(id int))) explore.Scenario {
	return func(w *sim.World) explore.Judge {
		for id := 1; id <= 9; id++ {
			w.Put(shop.Product{ID: id, Name: "Coffee", Price: 1400 + 10*id})
		}
		server := pages.New(w.DB(), w.Cache(), w.Clock())
		prepare(w, func(id int) {
			w.Go("Earlier", func(ctx context.Context) { _, _ = server.View(ctx, id) }) // only what it leaves behind matters
			w.Advance(0)
		})
		w.Allow(sim.FailedCall(sim.Cache), sim.FailedCall(sim.Database), sim.Cancellation("Ana"))
		for i, name := range []string{"Ana", "Boris"} {
			w.Go(name, func(ctx context.Context) { _, _ = w.ReadProduct(ctx, server.View, 7+i) }) // the history has the answer
		}
		return func() error { return judgeViews(w) }
	}
}

func judgeViews(w *sim.World) error {
	if most := slices.Max(w.CallsPerTick(sim.Database)); most > pages.QueriesPerTick {
		return fmt.Errorf("one server made %d queries in a tick, and may make %d: see whether a query is left and take it in one step", most, pages.QueriesPerTick)
	}
	history := w.History()
	for _, view := range history.Operations {
		queryFailed := slices.ContainsFunc(history.Calls, func(c sim.Call) bool {
			return c.Service == sim.Database && c.Key == view.Subject && c.Unanswered()
		})
		switch {
		case queryFailed && !view.Cancelled && !errors.Is(view.Err, shop.ErrUnavailable):
			return fmt.Errorf("the query for %s failed, and %s did not get its error", view.Subject, view.Request)
		case view.Err != nil && (queryFailed || view.Cancelled || errors.Is(view.Err, pages.ErrBusy)):
		case view.Err != nil:
			return fmt.Errorf("the database was working, and %s got the error %q", view.Request, view.Err.Error())
		case !history.WasTrue(view.Subject, view.Value, view.Began, view.Ended):
			return fmt.Errorf("%s asked for %s, and got neither that product nor an error", view.Request, view.Subject)
		}
	}
	return nil
}

func TestViewsStayRightAndHaveNoDataRace(t *testing.T) {
	explore.Options{Steps: 1500, DataRaces: true}.Check(t, twoViews(func(w *sim.World, _ func(int)) { w.Advance(1) }))
}

func TestViewsInAnOutageStayRightAndHaveNoDataRace(t *testing.T) {
	explore.Options{Steps: 1000, DataRaces: true}.Check(t, twoViews(func(w *sim.World, _ func(int)) { w.Fail(sim.Cache, shop.ErrUnavailable) }))
}

func TestViewsAfterAnOutageStayRightAndHaveNoDataRace(t *testing.T) {
	explore.Options{Steps: 3000, DataRaces: true}.Check(t, twoViews(func(w *sim.World, view func(int)) {
		w.Fail(sim.Cache, shop.ErrUnavailable)
		for id := 1; id <= 5; id++ {
			view(id)
		}
		w.Advance(10)
		w.Fail(sim.Cache, nil)
	}))
}

func TestViewsShareTheLastQueryAndHaveNoDataRace(t *testing.T) {
	explore.Options{Steps: 2000, DataRaces: true}.Check(t, twoViews(func(_ *sim.World, view func(int)) {
		for id := 1; id < pages.QueriesPerTick; id++ {
			view(id)
		}
	}))
}

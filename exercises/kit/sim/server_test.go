package sim_test

import (
	"context"
	"errors"
	"testing"

	"stalemate/exercises/kit/shop"
	"stalemate/exercises/kit/sim"
)

func TestADeadServersGoroutinesAndSubscriptionsStop(t *testing.T) {
	w := sim.New()
	heard := 0
	server := sim.NewServer(w, "A", func(w *sim.World) *int {
		w.Bus().Subscribe("news", func(context.Context, string) { heard++ })
		go func() {
			for w.Clock().Sleep(context.Background(), 1) == nil {
				_ = w.DB().AddViews(context.Background(), 7, 1)
			}
		}()
		return new(int)
	})
	*server.Memory() = 5
	server.StaysDown = true
	publish := func() {
		w.Advance(3)
		_ = w.Bus().Publish(w.Context(), "news", "")
	}
	publish()
	server.Crash()
	publish()
	err := server.Do("Customer", func(context.Context, *int) { t.Error("a dead server served a request") })
	if err != nil || w.Views(7) != 3 || heard != 1 {
		t.Errorf("while down: %v, %d views, %d messages", err, w.Views(7), heard)
	}
	server.Restart()
	publish()
	if *server.Memory() != 0 || w.Views(7) != 6 || heard != 2 {
		t.Errorf("after the restart: memory %d, %d views, %d messages", *server.Memory(), w.Views(7), heard)
	}
}

func TestAnAuthorsServiceHasLatencyAndOutages(t *testing.T) {
	w := sim.New()
	w.SetLatency("payments", 4)
	charge := func() error {
		return w.Call(w.Context(), "payments", "charge order 7", func() error { w.SetTruth("order 7", "paid"); return nil })
	}
	first := charge()
	w.Fail("payments", shop.ErrUnavailable)
	if second := charge(); first != nil || !errors.Is(second, shop.ErrUnavailable) || w.Now() != 8 || len(w.History().Versions("order 7")) != 2 {
		t.Errorf("got %v and %v by tick %d, and %v", first, second, w.Now(), w.History().Versions("order 7"))
	}
}

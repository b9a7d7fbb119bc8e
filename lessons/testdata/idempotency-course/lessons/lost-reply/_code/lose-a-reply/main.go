// The learner plays the network between a shop and its provider. Try: go run . keys=on moves=a-unanswered.a
package main

import (
	"context"
	"strconv"

	"course/helpers/payments"
	"stalemate/exercises/kit/explore"
	"stalemate/exercises/kit/lab"
	"stalemate/exercises/kit/sim"
	"stalemate/exercises/kit/trace"
)

func main() {
	key := ""
	if lab.Switch("keys") {
		key = "order-7"
	}
	var provider *payments.Provider
	lost := 0
	game := explore.Play(func(w *sim.World) explore.Judge {
		provider = payments.New(w)
		// Only lost replies are allowed, so every error below is one, and the third try gets through.
		w.AllowUpTo(2, sim.LostReply(payments.Service))
		w.Go("Shop", func(ctx context.Context) {
			for range 3 {
				if _, err := provider.Charge(ctx, key, 7); err == nil {
					return
				}
				lost++
			}
		})
		return func() error { return nil }
	}, lab.Moves("moves"))

	charges := trace.Number{Label: "Charges", Value: strconv.Itoa(provider.Charges(7))}
	if provider.Charges(7) > 1 {
		charges.Mark = trace.Failed
	}
	lab.Show(charges, trace.Number{Label: "Replies lost", Value: strconv.Itoa(lost)}, game.World.Sequence("Paying for order 7"))
	lab.Offer(game.Next...)
	if len(game.Next) == 0 && lost > 0 && provider.Charges(7) == 1 {
		lab.Reached()
	}
}

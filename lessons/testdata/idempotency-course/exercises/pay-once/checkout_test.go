package checkout

import (
	"cmp"
	"context"
	"fmt"
	"testing"

	"course/helpers/payments"
	"stalemate/exercises/kit/explore"
	"stalemate/exercises/kit/sim"
)

// clicks pays for order 7 once for each name. Two faults at most leave every Pay one try that works.
func clicks(names ...string) explore.Scenario {
	return func(w *sim.World) explore.Judge {
		provider := payments.New(w)
		w.AllowUpTo(2, sim.FailedCall(payments.Service), sim.LostReply(payments.Service))
		var wrong error
		for _, name := range names {
			w.Go(name, func(ctx context.Context) {
				if receipt, err := Pay(ctx, provider, 7); err != nil || receipt != "receipt 7-1" {
					wrong = cmp.Or(wrong, fmt.Errorf("Pay returned (%q, %v), though three tries would have brought the receipt.", receipt, err))
				}
			})
		}
		return func() error {
			if n := provider.Charges(7); n > 1 {
				return fmt.Errorf("The customer was charged %d times for order 7.", n)
			}
			return wrong
		}
	}
}

func TestLostReplyChargesOnce(t *testing.T) { explore.Check(t, clicks("Click")) }

func TestEachOrderIsCharged(t *testing.T) {
	w := sim.New()
	provider := payments.New(w)
	for _, order := range []int{7, 8} {
		_, _ = Pay(w.Context(), provider, order)
		if n := provider.Charges(order); n != 1 {
			t.Errorf("You paid for orders 7 and 8, and order %d was charged %d times.", order, n)
		}
	}
}

package checkout

import (
	"errors"
	"testing"

	"course/helpers/payments"
	"stalemate/exercises/kit/explore"
	"stalemate/exercises/kit/shop"
	"stalemate/exercises/kit/sim"
)

func TestTwoClicksChargeOnce(t *testing.T) { explore.Check(t, clicks("First click", "Second click")) }

func TestGivesUpAfterThreeTries(t *testing.T) {
	w := sim.New()
	w.Fail(payments.Service, shop.ErrUnavailable)
	_, err := Pay(w.Context(), payments.New(w), 7)
	if n := w.Calls(payments.Service); n != 3 || !errors.Is(err, shop.ErrUnavailable) {
		t.Errorf("The provider was down. Pay should try 3 times and return its error. Tries made: %d. Error returned: %v.", n, err)
	}
}

package store_test

import (
	"testing"

	"stalemate/exercises/kit/explore"
	"stalemate/exercises/kit/sim"
)

func TestRequestsOnOneServerStayFreshWithoutADataRace(t *testing.T) {
	explore.Options{Steps: 3000, DataRaces: true}.Check(t, func(w *sim.World) explore.Judge {
		s := open(w, coffee)
		w.Go("Reader", s.read(s.a))
		w.Go("Writer", s.save(s.a, 1290))
		w.Go("Second reader", s.read(s.a))
		return s.judge
	})
}

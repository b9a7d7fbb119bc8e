package explore

import (
	"errors"
	"slices"

	"stalemate/exercises/kit/internal/sched"
	"stalemate/exercises/kit/sim"
)

// maxBlindStalls bounds a run of sleeps with only deletes between them.
const maxBlindStalls = 8

var errRestless = errors.New("the requests ended, and a goroutine that they started keeps calling the shop without ever sleeping")

// order is one run of a scenario.
type order struct {
	world     *sim.World
	scheduler *sched.Scheduler
	judge     Judge
	err       error

	steps, switches int
	last            *sched.Task
	// A paused request may be overtaken by the clock once: with no such stall a
	// delayed second delete would pass, and with any number a correct lock would
	// not. The stall goes on while only deletes happen, as those poll nothing.
	stalls    int
	stallOver bool
}

func begin(scenario Scenario) *order {
	o := &order{world: sim.New(), scheduler: sched.Current()}
	o.judge = scenario(o.world)
	o.scheduler.Hold()
	return o
}

func (o *order) run(maxStall int, choose func(ways int) int) {
	var moves []sched.Move
	for o.steps < MaxOrderSteps {
		moves = o.scheduler.Moves(moves[:0])
		if len(moves) == 0 {
			o.finish()
			return
		}
		wake := moves[len(moves)-1]
		if len(moves) > 1 && wake.Stall > 0 && (o.stallOver || maxStall > 0 && wake.Stall > maxStall) {
			moves = moves[:len(moves)-1]
		}
		// Whoever moved last comes first, so simple orders are tried early and a spinning request is seen to spin.
		if i := slices.IndexFunc(moves, func(m sched.Move) bool { return m.Task == o.last && m.Stall == 0 }); i > 0 {
			moves[0], moves[i] = moves[i], moves[0]
		}
		move := moves[0]
		if len(moves) > 1 {
			move = moves[choose(len(moves))]
			if move.Stall > 0 {
				o.stalls++
			}
		}
		o.take(move)
	}
	o.err = o.scheduler.Stuck(true)
	if o.err == nil {
		o.err = errRestless
	}
}

func (o *order) take(move sched.Move) {
	o.steps++
	if move.Task != o.last {
		o.switches, o.last = o.switches+1, move.Task
	}
	o.scheduler.Take(move)
	if move.Starts {
		// A start runs through the first call, or it would only multiply equal orders.
		moves := o.scheduler.Moves(nil)
		first := slices.IndexFunc(moves, func(m sched.Move) bool { return m.Task == move.Task && m.Stall == 0 })
		if first < 0 {
			return
		}
		move = moves[first]
		o.scheduler.Take(move)
	}
	if o.stalls >= maxBlindStalls || o.stalls > 0 && move.Stall == 0 && move.Call.Op != "delete" {
		o.stallOver = true
	}
}

func (o *order) finish() {
	o.err = o.scheduler.Stuck(false)
	if o.err == nil {
		o.scheduler.Unhold()
		o.err = o.judge()
	}
}

func (o *order) stuck() bool {
	_, stuck := errors.AsType[*sched.StuckError](o.err)
	return stuck || errors.Is(o.err, errRestless)
}

package explore

import (
	"fmt"
	"slices"
	"strconv"

	"stalemate/exercises/kit/internal/sched"
	"stalemate/exercises/kit/sim"
	"stalemate/exercises/kit/trace"
)

// Game is a scenario in which a person is the scheduler.
type Game struct {
	World *sim.World
	// Next lists the legal moves. When there are none the game is over, and Err is the judge's verdict.
	Next []trace.Move
	Err  error
}

// Play starts every request, up to its first call, and then makes the moves
// with the given ids. A move that is not legal at its turn is skipped.
func Play(scenario Scenario, ids []string) Game {
	o := begin(scenario)
	for _, move := range o.scheduler.Moves(nil) {
		if move.Starts {
			o.scheduler.Take(move)
		}
	}
	for _, id := range ids {
		moves := o.scheduler.Moves(nil)
		if i := slices.IndexFunc(describe(moves), func(m trace.Move) bool { return m.ID == id }); i >= 0 {
			o.scheduler.Take(moves[i])
		}
	}
	next := describe(o.scheduler.Moves(nil))
	if len(next) == 0 {
		o.finish()
	}
	return Game{World: o.world, Next: next, Err: o.err}
}

// describe names a call after its request: a, b and so on, then a-2 for a second goroutine.
func describe(moves []sched.Move) (described []trace.Move) {
	seen := map[*sched.Task]int{}
	for _, m := range moves {
		if m.Stall > 0 {
			described = append(described, trace.Move{ID: "wait", Label: fmt.Sprintf("Move the clock on by %d", m.Stall)})
			continue
		}
		id := strconv.FormatInt(int64(10+m.Task.Index), 36)
		seen[m.Task]++
		if seen[m.Task] > 1 {
			id += "-" + strconv.Itoa(seen[m.Task])
		}
		described = append(described, trace.Move{ID: id, Label: fmt.Sprintf("%s: %s %s", m.Task.Name, m.Call.Op, m.Call.Key)})
	}
	return described
}

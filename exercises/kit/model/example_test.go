package model_test

import (
	"fmt"

	"stalemate/exercises/kit/model"
	"stalemate/exercises/kit/shop"
	"stalemate/exercises/kit/sim"
)

// visitors should count different names, and remembers only the last.
type visitors struct {
	last  string
	count int
}

func (v *visitors) Visit(name string) int {
	if name != v.last {
		v.count++
	}
	v.last = name
	return v.count
}

func ExampleSequences() {
	type state struct {
		theirs visitors
		seen   map[string]bool
	}
	result := model.Sequences[*state]{
		Start: func(*sim.World) *state { return &state{seen: map[string]bool{}} },
		Draw: func(r shop.Random) model.Step[*state] {
			name := []string{"Ana", "Boris"}[r.IntN(2)]
			return model.Step[*state]{Text: name + " visits", Do: func(s *state) error {
				s.seen[name] = true
				counted := s.theirs.Visit(name)
				if counted != len(s.seen) {
					return fmt.Errorf("you counted %d visitors, and there were %d", counted, len(s.seen))
				}
				return nil
			}}
		},
	}.Search() // a check calls Check(t)
	fmt.Printf("After %d steps, %v.\n", len(result.Steps), result.Err)
	// Output: After 3 steps, you counted 3 visitors, and there were 2.
}

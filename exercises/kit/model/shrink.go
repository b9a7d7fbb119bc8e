package model

import "slices"

// maxShrinkWork bounds shrinking, in steps replayed. Proving that each of 300 steps is needed takes 90,000.
const maxShrinkWork = 400_000

type shrinker[S any] struct {
	sequences Sequences[S]
	shortest  run[S]
	work      int
}

// shrink leaves out ever smaller chunks of a failing run, then single steps until none can go.
func (s Sequences[S]) shrink(failing run[S]) (shortest run[S], minimal bool) {
	k := shrinker[S]{sequences: s, shortest: failing}
	// Chunks get a part of the work only: where the needed steps are scattered, few chunks can go.
	for size := len(failing.steps) / 2; size > 1; size /= 2 {
		k.sweep(size, maxShrinkWork/4)
	}
	for {
		before := len(k.shortest.steps)
		finished := k.sweep(1, maxShrinkWork)
		if !finished || len(k.shortest.steps) == before {
			return k.shortest, finished
		}
	}
}

// sweep tries the run without each chunk in turn, and reports whether it got
// through within the limit. The last step stays, as nothing failed before it.
func (k *shrinker[S]) sweep(size, limit int) bool {
	for from := 0; from < len(k.shortest.steps)-1; {
		if k.work >= limit {
			return false
		}
		steps := k.shortest.steps
		to := min(from+size, len(steps)-1)
		tried := k.sequences.play(slices.Concat(steps[:from], steps[to:]))
		k.work += tried.work
		if tried.err != nil {
			k.shortest = tried
		} else {
			from = to
		}
	}
	return true
}

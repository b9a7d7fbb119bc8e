package content_test

import "testing"

func TestWhyCacheFigures(t *testing.T) {
	assertFigures(t, "why-cache",
		figure{program: "load", shows: []string{"Queries a second: 400\n"}},
		figure{program: "load", controls: "reads=10000 hits=94", shows: []string{"timing out"}},
		figure{program: "load", controls: "reads=10000 hits=95", shows: []string{"Queries a second: 500\n", "20 times"}},
		figure{program: "load", controls: "reads=10000 hits=98", shows: []string{"Queries a second: 200\n"}},
		figure{program: "load", controls: "reads=10000 hits=99", shows: []string{"Queries a second: 100\n"}},
		figure{program: "load", controls: "reads=500 hits=0", shows: []string{"Average read: 12.0 ms", "slower than the 10 ms"}},
		figure{program: "load", controls: "reads=500 hits=18", shows: []string{"Average read: 10.0 ms"}},
		figure{program: "load", controls: "reads=3000 hits=91", shows: []string{"twice the misses, it would be at 108 %"}},
		figure{program: "load", controls: "reads=3000 hits=92", reached: true, shows: []string{"twice the misses, it would be at 96 %"}},
		figure{program: "popular", shows: []string{"Top 20 %: 79 % of reads", "Top 40 %: 88 % of reads"}},
	)
}

func TestWhyCacheGoalNeedsOneHitRatio(t *testing.T) {
	// All 2,000 settings take too long. These are the slider's ends, its default, and the goal with its neighbours.
	reads := map[string][]string{"reads": {"500", "2000", "2500", "3000", "3500", "10000"}}
	assertOnlyWaysToGoal(t, "why-cache", "load", reads, "reads=3000 hits=92")
}

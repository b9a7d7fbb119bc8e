package content_test

import "testing"

func TestStalePriceFigures(t *testing.T) {
	assertFigures(t, "stale-price",
		figure{program: "timeline", shows: []string{"Stale views: 0", "Page: 12.90 € [1–11]"}},
		figure{program: "timeline", controls: "path=direct", shows: []string{
			"Stale views: 4", "Page: 14.90 € [0–4]", "Page: 12.90 € [5–11]",
		}},
		figure{program: "timeline", controls: "path=direct write=4", shows: []string{"Stale views: 1"}},
		figure{program: "timeline", controls: "path=direct write=5", shows: []string{"Stale views: 0", "Luck"}},
		figure{program: "timeline", controls: "path=lost", shows: []string{"expired at tick 5"}},
		figure{program: "timeline", controls: "path=direct write=7 ttl=3", reached: true, shows: []string{
			"Page: 14.90 € [0–8]", "Database: 12.90 € [7–11]", "Misses: 4",
		}},
		figure{program: "repair", shows: []string{"Page at tick 1: 12.90 €", "Queries: 3"}},
		figure{program: "writers", shows: []string{
			"Stale with set: 2 of 6 orders", "Stale with delete: 0 of 6 orders",
			"4. import → cache: set product:7 = Coffee 12.90 €",
		}},
	)
}

func TestStalePriceGoalNeedsOneTTLAndOneTick(t *testing.T) {
	assertOnlyWaysToGoal(t, "stale-price", "timeline", nil, "ttl=3 write=7 path=direct", "ttl=3 write=7 path=lost")
}

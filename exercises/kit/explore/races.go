package explore

import (
	"slices"

	"stalemate/exercises/kit/internal/watch"
	"stalemate/exercises/kit/shop"
	"stalemate/exercises/kit/sim"
)

const (
	// leadsPerPair is how many orders are replayed for two sites, each between other requests.
	leadsPerPair = 3
	// shuffles is how often a pause before a lock is also tried with random moves after it.
	shuffles = 3
)

// lead is an order in which someone came to the same memory after a visit. Nothing is known yet of locks between them.
type lead struct {
	visit
	taken []optionID
	// rank counts the earlier leads for the same two sites.
	rank int
}

type sitePair struct {
	first, second *watch.Site
	oneRequest    bool
}

type requestPair struct {
	sitePair
	first, second int
}

// leads collects the places at which parking a goroutine could show something.
type leads struct {
	all   []lead
	ranks map[sitePair]int
	seen  map[requestPair]bool
}

func (l *leads) addFrom(o *order) {
	touches := o.watcher.touches
	for i, first := range touches {
		rank := leadsPerPair
		for _, second := range touches[i+1:] {
			if first.Overlaps(second.Access) {
				rank = min(rank, l.rankOf(first.touch, second.touch))
			}
		}
		if rank < leadsPerPair {
			l.all = append(l.all, lead{visit{first.Site, first.nth}, o.taken, rank})
		}
	}
}

// rankOf returns leadsPerPair for two touches that are of no interest, or of none that is new.
func (l *leads) rankOf(first, second touch) int {
	if first.task == nil {
		return leadsPerPair
	}
	// One request can have several goroutines, so it can race with itself.
	pair := requestPair{sitePair{first.Site, second.Site, first.task == second.task}, first.task.Index, -1}
	if second.task != nil {
		pair.second = second.task.Index
	}
	sameLock := first.Kind == watch.Sync && second.Kind == watch.Sync && !pair.oneRequest
	if !sameLock && !first.Conflicts(second.Access) || l.seen[pair] {
		return leadsPerPair
	}
	l.seen[pair] = true
	l.ranks[pair.sitePair]++
	if pair.oneRequest {
		return l.ranks[pair.sitePair] + leadsPerPair - 2 // the least likely, so once, and last
	}
	return l.ranks[pair.sitePair] - 1
}

// parkAtLeads replays each lead with a goroutine parked at its visit, until an order fails.
// The judge sees these orders too, which finds a gap between two locked sections.
func (s *search) parkAtLeads(budget int) {
	slices.SortStableFunc(s.leads.all, func(a, b lead) int { return a.rank - b.rank })
	random := sim.NewRandom(1)
	for _, l := range s.leads.all {
		continuations := []shop.Random{nil}
		if l.site.Kind == watch.Sync {
			continuations = append(continuations, slices.Repeat([]shop.Random{random}, shuffles)...)
		}
		for _, random := range continuations {
			if s.work >= budget || s.shortest != nil {
				return
			}
			o := begin(s.scenario)
			o.watcher = &watcher{target: l.visit}
			o.choose = (&replay{order: o, ahead: slices.Clone(l.taken), random: random}).choose
			s.run(o)
			s.result.Parked++
		}
	}
	s.result.followedEveryLead = true
}

// replay takes the options that an earlier order took, as far as they are still on offer.
// Once a goroutine is parked, it leaves that one for last, or with random goes on by chance.
type replay struct {
	order  *order
	ahead  []optionID
	used   int // of the order's own options
	random shop.Random
}

func (r *replay) choose(options []option) int {
	for _, id := range r.order.taken[r.used:] {
		if i := slices.Index(r.ahead, id); i >= 0 {
			r.ahead = slices.Delete(r.ahead, i, i+1)
		}
	}
	r.used = len(r.order.taken)
	if r.random != nil && r.order.watcher.hasParked() {
		return r.random.IntN(withoutFaults(options))
	}
	for _, id := range r.ahead {
		if i := slices.IndexFunc(options, func(o option) bool { return o.id == id }); i >= 0 {
			return i
		}
	}
	return max(0, slices.IndexFunc(options, func(o option) bool { return o.id.what == moves }))
}

func withoutFaults(options []option) int {
	if i := slices.IndexFunc(options, func(o option) bool { return o.cost.faults > 0 }); i >= 0 {
		return i
	}
	return len(options)
}

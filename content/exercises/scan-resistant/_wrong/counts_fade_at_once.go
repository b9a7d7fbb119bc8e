// fails: TestFavouritesSurviveAScan

package evict

// Policy is LFU whose counts halve with every request.
type Policy struct {
	slots int
	held  []counted
}

type counted struct {
	id    int
	count float64
}

// Hit counts a use.
func (p *Policy) Hit(id int) {
	for i := range p.held {
		p.held[i].count *= 0.5
		if p.held[i].id == id {
			p.held[i].count++
		}
	}
}

// Miss evicts the lowest count.
func (p *Policy) Miss(id int) (victim int, evict bool) {
	if len(p.held) < p.slots {
		p.held = append(p.held, counted{id: id})
	} else {
		least := 0
		for i, c := range p.held {
			if c.count < p.held[least].count {
				least = i
			}
		}
		victim, evict = p.held[least].id, true
		p.held[least] = counted{id: id}
	}
	p.Hit(id)
	return victim, evict
}

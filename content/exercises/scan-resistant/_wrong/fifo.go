// fails: TestFavouritesSurviveAScan

package evict

// Policy is FIFO.
type Policy struct {
	slots int
	byUse []int // the oldest product comes first
}

func (p *Policy) Hit(int) {
}

func (p *Policy) Miss(id int) (victim int, evict bool) {
	p.byUse = append(p.byUse, id)
	if len(p.byUse) <= p.slots {
		return 0, false
	}
	victim, p.byUse = p.byUse[0], p.byUse[1:]
	return victim, true
}

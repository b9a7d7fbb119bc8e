// fails: TestNewFavouritesReplaceOldOnes

package evict

func (p *Policy) Hit(id int) {
	p.probation = without(p.probation, id)
	p.protected = append(without(p.protected, id), id)
	// Newcomers keep a quarter of the slots, in which to earn their first hit.
	if len(p.protected) > p.slots*3/4 {
		p.protected = p.protected[1:]
	}
}

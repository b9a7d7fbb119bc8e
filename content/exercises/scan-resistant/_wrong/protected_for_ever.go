// fails: TestNewFavouritesReplaceOldOnes

package evict

func (p *Policy) Hit(id int) {
	p.probation = without(p.probation, id)
	p.protected = append(without(p.protected, id), id)
}

// fails: TestNewFavouritesReplaceOldOnes

package evict

// Policy keeps whatever came first.
type Policy struct{ slots, held int }

// Hit changes nothing.
func (p *Policy) Hit(int) {}

// Miss returns the product to evict, if any.
func (p *Policy) Miss(id int) (int, bool) {
	p.held++
	return id, p.held > p.slots
}

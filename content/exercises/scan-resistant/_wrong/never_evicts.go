// fails: TestFavouritesSurviveAScan

package evict

// Policy keeps everything.
type Policy struct{ slots, held int }

// Hit changes nothing.
func (p *Policy) Hit(int) {}

// Miss returns the product to evict, if any.
func (p *Policy) Miss(id int) (int, bool) {
	return id, false
}

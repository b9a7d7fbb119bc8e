// fails: TestEachListHasItsOwnPrices

package pricelist

var shared = map[string]int{}

func New() *List {
	clear(shared)
	return &List{prices: shared}
}

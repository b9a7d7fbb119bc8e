// fails: TestFreeItemIsOnTheList

package pricelist

func (l *List) Price(name string) (int, bool) {
	cents := l.prices[name]
	return cents, cents != 0
}

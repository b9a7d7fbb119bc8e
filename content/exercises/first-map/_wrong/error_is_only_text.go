// fails: TestTotalRefusesAnUnknownItem

package pricelist

func (l *List) Total(names []string) (int, error) {
	total := 0
	for _, name := range names {
		cents, ok := l.Price(name)
		if !ok {
			return 0, fmt.Errorf("price of %s: %v", name, shop.ErrNotFound)
		}
		total += cents
	}
	return total, nil
}

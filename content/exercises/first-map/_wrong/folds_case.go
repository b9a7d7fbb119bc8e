// fails: TestSimilarNamesAreDifferentItems

package pricelist

import "strings"

func (l *List) Set(name string, cents int) {
	l.prices[strings.ToLower(name)] = cents
}

func (l *List) Price(name string) (int, bool) {
	cents, ok := l.prices[strings.ToLower(name)]
	return cents, ok
}

func (l *List) Remove(name string) {
	delete(l.prices, strings.ToLower(name))
}

package cart_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	cart "stalemate/content/exercises/private-cart"
)

func guest(tenant, session string) cart.Request {
	return cart.Request{Path: "/cart", Tenant: tenant, Session: session, Locale: "en"}
}

// keepApart requires that two visitors each have their own page, and that a change reaches only its own cart.
func keepApart(t *testing.T, a, b cart.Request, why string) {
	if a.Tenant == "" || b.Tenant == "" || a.Session == "" || b.Session == "" {
		return // the task gives a meaning only to an empty Customer
	}
	l := newLedger(open(t))
	showBoth := func() error { return cmp.Or(l.visit(a), l.visit(b)) }
	for _, step := range []func() error{
		showBoth,
		func() error { return cmp.Or(l.change(a, 7), showBoth()) },
		func() error { return cmp.Or(l.change(b, 8), showBoth()) },
	} {
		if err := step(); err != nil {
			l.must(fmt.Errorf("%w\n%s", err, why))
		}
	}
}

// keysAfter returns the keys that one visitor's requests leave in the cache.
func keysAfter(t *testing.T, r cart.Request) []string {
	s := open(t)
	s.add(r, 7)
	s.show(r)
	return slices.Sorted(maps.Keys(s.Entries()))
}

// glueInKeys returns what the learner's keys have between the tenant and the customer.
func glueInKeys(t *testing.T) (glue []string) {
	for _, key := range keysAfter(t, visitor("beans", "vera", "en")) {
		for _, order := range [][]string{{"beans", "vera"}, {"vera", "beans"}} {
			_, rest, _ := strings.Cut(key, order[0])
			if between, _, found := strings.Cut(rest, order[1]); found {
				glue = append(glue, between)
			}
		}
	}
	return glue
}

// namesFromKeys returns name, lengthened to either side with what stands beside it in the learner's keys.
func namesFromKeys(t *testing.T, r cart.Request, name string) (longer []string) {
	const reach = 12
	for _, key := range keysAfter(t, r) {
		left, right, found := strings.Cut(key, name)
		if !found {
			continue
		}
		before, after := []rune(left), []rune(right)
		for n := 1; n <= min(reach, len(before)); n++ {
			longer = append(longer, string(before[len(before)-n:])+name)
		}
		for n := 1; n <= min(reach, len(after)); n++ {
			longer = append(longer, name+string(after[:n]))
		}
	}
	slices.Sort(longer)
	return slices.Compact(longer)
}

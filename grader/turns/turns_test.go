package turns

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
)

// desk records who was given a slot. Names that start with v are visitors.
type desk struct {
	*Slots
	served   chan string
	releases chan func()
	refused  chan error
}

func newDesk(size int) desk {
	return desk{New(size), make(chan string, 200), make(chan func(), 200), make(chan error, 200)}
}

func (d desk) ask(ctx context.Context, names ...string) {
	for _, name := range names {
		go func() {
			release, err := d.Take(For(ctx, Person{name, strings.HasPrefix(name, "v")}))
			if err != nil {
				d.refused <- err
				return
			}
			d.served <- name
			d.releases <- release
		}()
		synctest.Wait()
	}
}

// finish ends the work in the order in which it started, and returns that order.
func (d desk) finish() string {
	var order []string
	for len(d.served) > 0 {
		order = append(order, <-d.served)
		(<-d.releases)()
		synctest.Wait()
	}
	return strings.Join(order, " ")
}

func TestTheOrderOfTurns(t *testing.T) {
	for _, c := range []struct {
		size, atOnce int
		asked, want  string
	}{
		{1, 1, "a a a b b c", "a b c a b a"},
		{1, 1, "v1 v1 v2 a b a", "v1 a b a v2 v1"},
		{2, 1, "a a a", "a a a"},
		{2, 2, "a a a b", "a b a a"},
		{2, 2, "v1 v2 v3 a", "v1 a v2 v3"},
	} {
		synctest.Test(t, func(t *testing.T) {
			d := newDesk(c.size)
			d.ask(t.Context(), strings.Fields(c.asked)...)
			atOnce := len(d.served)
			if got := d.finish(); got != c.want || atOnce != c.atOnce {
				t.Errorf("%+v: served %q, %d at once", c, got, atOnce)
			}
		})
	}
}

func TestWaitingIsBoundedAndAbandonedWorkIsDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDesk(1)
		ctx, abandon := context.WithCancel(t.Context())
		d.ask(t.Context(), "a")
		for range MaxWaiting + 1 {
			d.ask(ctx, "a", "")
		}
		for i := range maxVisitorsWaiting + 1 {
			d.ask(ctx, "v"+strconv.Itoa(i))
		}
		d.ask(t.Context(), "b")
		if len(d.refused) != 2 || !errors.Is(<-d.refused, ErrTooMany) {
			t.Error("one of a's and one visitor should have been refused")
		}
		abandon()
		synctest.Wait()
		if got := d.finish(); got != "a b" || len(d.line)+len(d.holders) != 0 {
			t.Errorf("served %q, and left %v and %v", got, d.line, d.holders)
		}
	})
}

// Passes the map through a channel in place of a mutex, and writes all products at once.
package counter

import (
	"context"
	"errors"
	"fmt"

	"stalemate/exercises/kit/shop"
	"stalemate/exercises/kit/tick"
)

const Interval = 10

type Counter struct {
	db      shop.Views
	clock   tick.Clock
	waiting chan map[int]int
}

func New(db shop.Views, clock tick.Clock) *Counter {
	c := &Counter{db: db, clock: clock, waiting: make(chan map[int]int, 1)}
	c.waiting <- map[int]int{}
	return c
}

func (c *Counter) Record(id int) { c.add(id, 1) }

func (c *Counter) add(id, n int) {
	views := <-c.waiting
	views[id] += n
	c.waiting <- views
}

func (c *Counter) Flush(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	batch := <-c.waiting
	c.waiting <- map[int]int{}
	results := make(chan error, len(batch))
	for id, n := range batch {
		go func() {
			err := c.db.AddViews(ctx, id, n)
			if err != nil {
				c.add(id, n)
				err = fmt.Errorf("product %d: %w", id, err)
			}
			results <- err
		}()
	}
	var failures error
	for range batch {
		failures = errors.Join(failures, <-results)
	}
	return failures
}

func (c *Counter) Run(ctx context.Context) error {
	for {
		_ = c.Flush(ctx) // the views wait for the next one
		if c.clock.Sleep(ctx, Interval) != nil {
			return c.Flush(context.Background())
		}
	}
}

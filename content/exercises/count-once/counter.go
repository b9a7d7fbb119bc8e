// Package counter counts page views in memory, and adds each to the database once.
package counter

import (
	"context"
	"errors"
	"math"
	"strconv"
	"sync"

	"stalemate/exercises/kit/shop"
)

// batch never changes once it has its id.
type batch struct {
	id    string
	views map[int]int
}

// Counter is one server's count of views. It is safe for concurrent use.
type Counter struct {
	db     Database
	random shop.Random

	mu          sync.Mutex
	pending     map[int]int // views that are in no batch yet, by product
	unconfirmed []batch     // batches whose last call failed
}

// New returns the Counter of one server.
func New(db Database, random shop.Random) *Counter {
	return &Counter{db: db, random: random, pending: map[int]int{}}
}

// Record counts one view of a product.
func (c *Counter) Record(id int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pending[id]++
}

// Flush sends the views that the database has not confirmed yet.
func (c *Counter) Flush(ctx context.Context) error {
	var errs []error
	for _, b := range c.take() {
		if err := c.db.AddBatch(ctx, b.id, b.views); err != nil {
			c.keep(b)
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

// take hands one flush the unconfirmed batches, and a new one with the pending views.
func (c *Counter) take() []batch {
	c.mu.Lock()
	defer c.mu.Unlock()
	batches := c.unconfirmed
	c.unconfirmed = nil
	if len(c.pending) > 0 {
		id := strconv.FormatInt(int64(c.random.IntN(math.MaxInt)), 36)
		batches = append(batches, batch{id, c.pending})
		c.pending = map[int]int{}
	}
	return batches
}

func (c *Counter) keep(b batch) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unconfirmed = append(c.unconfirmed, b)
}

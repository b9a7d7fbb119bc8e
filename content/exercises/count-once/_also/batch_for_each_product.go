// Each product has its own batch, which stays listed while it is sent. So two flushes may send the same one.
package counter

import (
	"context"
	"maps"
	"math"
	"slices"
	"strconv"
	"sync"

	"stalemate/exercises/kit/shop"
)

type Counter struct {
	db     Database
	random shop.Random

	mu      sync.Mutex
	pending map[int]int
	batches map[string]map[int]int
}

func New(db Database, random shop.Random) *Counter {
	return &Counter{db: db, random: random, pending: map[int]int{}, batches: map[string]map[int]int{}}
}

func (c *Counter) Record(id int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pending[id]++
}

func (c *Counter) Flush(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	c.mu.Lock()
	for _, product := range slices.Sorted(maps.Keys(c.pending)) {
		c.batches[strconv.Itoa(c.random.IntN(math.MaxInt))] = map[int]int{product: c.pending[product]}
	}
	clear(c.pending)
	batches := maps.Clone(c.batches)
	c.mu.Unlock()
	for _, id := range slices.Sorted(maps.Keys(batches)) {
		if err := c.db.AddBatch(ctx, id, batches[id]); err != nil {
			return err
		}
		c.mu.Lock()
		delete(c.batches, id)
		c.mu.Unlock()
	}
	return nil
}

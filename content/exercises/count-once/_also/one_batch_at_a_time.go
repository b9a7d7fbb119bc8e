// Flushes take turns, and no new batch is made until the last one is confirmed.
package counter

import (
	"context"
	"fmt"
	"math"
	"sync"

	"stalemate/exercises/kit/shop"
)

type Counter struct {
	db   Database
	life int

	turn    sync.Mutex
	number  int
	sending map[int]int

	mu      sync.Mutex
	pending map[int]int
}

func New(db Database, random shop.Random) *Counter {
	return &Counter{db: db, life: random.IntN(math.MaxInt), pending: map[int]int{}}
}

func (c *Counter) Record(id int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pending[id]++
}

func (c *Counter) Flush(ctx context.Context) error {
	c.turn.Lock()
	defer c.turn.Unlock()
	if err := c.send(ctx); err != nil {
		return err
	}
	c.mu.Lock()
	c.sending, c.pending = c.pending, map[int]int{}
	c.mu.Unlock()
	c.number++
	return c.send(ctx)
}

func (c *Counter) send(ctx context.Context) (err error) {
	if len(c.sending) == 0 {
		return nil
	}
	for range 3 {
		err = c.db.AddBatch(ctx, fmt.Sprintf("%x/%d", c.life, c.number), c.sending)
		if err == nil {
			c.sending = nil
			return nil
		}
	}
	return fmt.Errorf("batch %d: %w", c.number, err)
}

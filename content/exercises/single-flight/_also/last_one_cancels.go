// Gives a load up when its last waiter leaves, and hands out the result before it stores the copy.
package flight

import (
	"context"
	"sync"

	"stalemate/exercises/kit/shop"
)

type CachedProducts struct {
	db    shop.Products
	cache shop.Cache

	mu    sync.Mutex
	loads map[int]*load
}

type load struct {
	waiters int
	giveUp  context.CancelFunc
	done    chan struct{}
	product shop.Product
	err     error
}

func NewCachedProducts(db shop.Products, cache shop.Cache) *CachedProducts {
	return &CachedProducts{db: db, cache: cache, loads: map[int]*load{}}
}

func (c *CachedProducts) Product(ctx context.Context, id int) (shop.Product, error) {
	if p, ok := lookup(ctx, c.cache, id); ok {
		return p, nil
	}
	if err := ctx.Err(); err != nil {
		return shop.Product{}, err
	}
	l := c.join(id)
	select {
	case <-l.done:
		return l.product, l.err
	case <-ctx.Done():
		c.leave(id, l)
		return shop.Product{}, ctx.Err()
	}
}

func (c *CachedProducts) join(id int) *load {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.loads[id] == nil {
		ctx, cancel := context.WithCancel(context.Background())
		c.loads[id] = &load{giveUp: cancel, done: make(chan struct{})}
		go c.run(ctx, id, c.loads[id])
	}
	c.loads[id].waiters++
	return c.loads[id]
}

func (c *CachedProducts) leave(id int, l *load) {
	c.mu.Lock()
	defer c.mu.Unlock()
	l.waiters--
	if l.waiters == 0 && c.loads[id] == l {
		delete(c.loads, id)
		l.giveUp()
	}
}

func (c *CachedProducts) forget(id int, l *load) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.loads[id] == l {
		delete(c.loads, id)
	}
}

func (c *CachedProducts) run(ctx context.Context, id int, l *load) {
	defer l.giveUp()
	var hit bool
	l.product, hit = lookup(ctx, c.cache, id)
	if !hit {
		l.product, l.err = c.db.Product(ctx, id)
	}
	if hit || l.err != nil {
		c.forget(id, l)
		close(l.done)
		return
	}
	close(l.done)
	store(ctx, c.cache, l.product)
	c.forget(id, l)
}

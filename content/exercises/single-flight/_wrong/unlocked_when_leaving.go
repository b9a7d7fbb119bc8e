// fails: TestRequestsStayRightAndHaveNoDataRace

// Waiters are counted under the mutex, and leave without it.
package flight

type flight struct {
	done    chan struct{}
	product shop.Product
	err     error
	waiters int
}

func (c *CachedProducts) Product(ctx context.Context, id int) (shop.Product, error) {
	if p, ok := lookup(ctx, c.cache, id); ok {
		return p, nil
	}
	f := c.join(ctx, id)
	select {
	case <-f.done:
		return f.product, f.err
	case <-ctx.Done():
		f.waiters--
		return shop.Product{}, ctx.Err()
	}
}

func (c *CachedProducts) join(ctx context.Context, id int) *flight {
	c.mu.Lock()
	defer c.mu.Unlock()
	f, ok := c.flights[id]
	if !ok {
		f = &flight{done: make(chan struct{})}
		c.flights[id] = f
		go c.fly(context.WithoutCancel(ctx), id, f)
	}
	f.waiters++
	return f
}

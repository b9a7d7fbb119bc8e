// fails: TestRequestsStayRightAndHaveNoDataRace

// The flight is looked for and added in two locked sections.
package flight

func (c *CachedProducts) join(ctx context.Context, id int) *flight {
	c.mu.Lock()
	defer c.mu.Unlock()
	f, ok := c.flights[id]
	if !ok {
		c.mu.Unlock()
		c.mu.Lock()
		f = &flight{done: make(chan struct{})}
		c.flights[id] = f
		go c.fly(context.WithoutCancel(ctx), id, f)
	}
	return f
}

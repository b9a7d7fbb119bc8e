// fails: TestRequestsStayRightAndHaveNoDataRace

// The path of a failed load skips the mutex.
package flight

func (c *CachedProducts) fly(ctx context.Context, id int, f *flight) {
	f.product, f.err = c.load(ctx, id)
	if f.err != nil {
		delete(c.flights, id)
		close(f.done)
		return
	}
	c.mu.Lock()
	delete(c.flights, id)
	c.mu.Unlock()
	close(f.done)
}

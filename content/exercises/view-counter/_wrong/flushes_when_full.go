// fails: TestBusyServerLosesNoView

// Record flushes after many views.
package counter

func (c *Counter) Record(id int) {
	c.add(id, 1)
	c.mu.Lock()
	full := len(c.pending) >= 1000
	c.mu.Unlock()
	if full {
		_ = c.Flush(context.Background())
	}
}

// fails: TestViewDoesNotWaitForASlowFlush

package counter

func (c *Counter) Flush(ctx context.Context) error {
	batches := c.take()
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, b := range batches {
		if err := c.db.AddBatch(ctx, b.id, b.views); err != nil {
			c.unconfirmed = append(c.unconfirmed, batches[i:]...)
			return err
		}
	}
	return nil
}

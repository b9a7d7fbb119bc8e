// fails: TestDeadlineEndsOnlyItsOwnRequest

// A context can also end by its deadline.
package flight

func (c *CachedProducts) Product(ctx context.Context, id int) (shop.Product, error) {
	if p, ok := lookup(ctx, c.cache, id); ok {
		return p, nil
	}
	f := c.join(ctx, id)
	select {
	case <-f.done:
		return f.product, f.err
	case <-ctx.Done():
		return shop.Product{}, context.Canceled
	}
}

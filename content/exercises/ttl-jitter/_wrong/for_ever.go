// fails: TestNewPriceShowsWithin120Ticks

package jitter

func (c *CachedProducts) store(ctx context.Context, p shop.Product) error {
	ttl := 0
	return c.cache.Set(ctx, key(p.ID), p.Encode(), ttl)
}

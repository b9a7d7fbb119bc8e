// fails: TestRulesHoldOverManyRequests

package jitter

import "errors"

func (c *CachedProducts) Product(ctx context.Context, id int) (shop.Product, error) {
	if value, ok, err := c.cache.Get(ctx, key(id)); err == nil && ok {
		if p, err := shop.DecodeProduct(value); err == nil {
			return p, nil
		}
	}
	p, err := c.db.Product(ctx, id)
	if errors.Is(err, shop.ErrNotFound) {
		_ = c.store(ctx, shop.Product{ID: id})
	}
	if err != nil {
		return shop.Product{}, err
	}
	_ = c.store(ctx, p) // a lost copy costs only a miss
	return p, nil
}

// fails: TestCartsFollowTheirOwnersAcrossServers

package store

// Cart implements Shop.
func (s *Server) Cart(ctx context.Context, customer string) (shop.Cart, error) {
	return cached(ctx, s, "cart:"+customer, func(ctx context.Context) (shop.Cart, error) {
		return s.Uncached.Cart(ctx, customer)
	})
}

// AddToCart implements Shop.
func (s *Server) AddToCart(ctx context.Context, customer string, item shop.Item) error {
	err := s.Uncached.AddToCart(ctx, customer, item)
	_ = s.cache.Delete(ctx, "cart:"+customer)
	return err
}

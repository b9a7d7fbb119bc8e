// fails: TestDayHasNoLeakAndNoWrongCharge

package store

// Cart implements Shop.
func (s *Server) Cart(ctx context.Context, customer string) (shop.Cart, error) {
	if value, ok, _ := s.cache.Get(ctx, "page:/cart"); ok {
		return shop.DecodeCart(value)
	}
	cart, err := s.Uncached.Cart(ctx, customer)
	if err == nil {
		_ = s.cache.Set(ctx, "page:/cart", cart.Encode(), maxTTL)
	}
	return cart, err
}

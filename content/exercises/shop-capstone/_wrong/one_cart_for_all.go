// fails: TestDayHasNoLeakAndNoWrongCharge

package store

// Cart implements Shop.
func (s *Server) Cart(ctx context.Context, customer string) (shop.Cart, error) {
	return cached(ctx, s, "page:/cart", func(ctx context.Context) (shop.Cart, error) {
		return s.Uncached.Cart(ctx, customer)
	})
}

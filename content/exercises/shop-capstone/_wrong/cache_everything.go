// fails: TestCheckoutChargesTheImportedPrice

package store

// Cart implements Shop.
func (s *Server) Cart(ctx context.Context, customer string) (shop.Cart, error) {
	if value, ok, _ := s.cache.Get(ctx, "cart:"+customer); ok {
		return shop.DecodeCart(value)
	}
	cart, err := s.Uncached.Cart(ctx, customer)
	if err == nil {
		_ = s.cache.Set(ctx, "cart:"+customer, cart.Encode(), maxTTL)
	}
	return cart, err
}

// AddToCart implements Shop.
func (s *Server) AddToCart(ctx context.Context, customer string, item shop.Item) error {
	err := s.Uncached.AddToCart(ctx, customer, item)
	_ = s.cache.Delete(ctx, "cart:"+customer)
	return err
}

// Checkout implements Shop.
func (s *Server) Checkout(ctx context.Context, customer string) (int, error) {
	cart, err := s.Cart(ctx, customer)
	if err != nil {
		return 0, err
	}
	total := 0
	for _, item := range cart.Items {
		p, err := s.Product(ctx, item.ProductID)
		if err != nil {
			return 0, err
		}
		if _, err := s.DB.Sell(ctx, p.ID, item.Quantity); err == nil {
			total += p.Price * item.Quantity
		}
	}
	err = s.DB.SaveCart(ctx, shop.Cart{Customer: customer})
	_ = s.cache.Delete(ctx, "cart:"+customer)
	return total, err
}

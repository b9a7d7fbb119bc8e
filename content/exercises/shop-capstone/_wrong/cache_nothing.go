// fails: TestDatabaseStaysInsideItsBudget

package store

func (s *Server) Product(ctx context.Context, id int) (shop.Product, error) {
	return s.Uncached.Product(ctx, id)
}

func (s *Server) Category(ctx context.Context, name string) ([]shop.Product, error) {
	return s.Uncached.Category(ctx, name)
}

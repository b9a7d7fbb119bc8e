// fails: TestEachReadUsesTheNearestLevel

package products

func (s *Products) Product(ctx context.Context, id int) (shop.Product, error) {
	return s.db.Product(ctx, id)
}

// fails: TestDayHasNoLeakAndNoWrongCharge

package store

func (s *Server) Product(ctx context.Context, id int) (shop.Product, error) {
	return shop.Product{ID: id, Name: "Coffee", Category: "beans", Price: 1490}, ctx.Err()
}

// fails: TestSaveReachesEveryServer

package products

func (s *Products) Product(ctx context.Context, id int) (shop.Product, error) {
	return shop.Product{ID: id, Name: "Coffee", Category: "beans", Price: 1490}, nil
}

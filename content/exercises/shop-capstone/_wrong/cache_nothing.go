// fails: TestDatabaseStaysInsideItsBudget

package store

// Server is a Shop. Decide, for each method, whether it needs a cache.
type Server struct {
	Services
	source Uncached
}

func New(services Services) *Server {
	return &Server{Services: services, source: Uncached{services.DB}}
}

func (s *Server) Product(ctx context.Context, id int) (shop.Product, error) {
	return s.source.Product(ctx, id)
}

func (s *Server) Category(ctx context.Context, name string) ([]shop.Product, error) {
	return s.source.Category(ctx, name)
}

func (s *Server) SaveProduct(ctx context.Context, p shop.Product) error {
	return s.source.SaveProduct(ctx, p)
}

// Cart implements Shop.
func (s *Server) Cart(ctx context.Context, customer string) (shop.Cart, error) {
	return s.source.Cart(ctx, customer)
}

// AddToCart implements Shop.
func (s *Server) AddToCart(ctx context.Context, customer string, item shop.Item) error {
	return s.source.AddToCart(ctx, customer, item)
}

// Checkout implements Shop.
func (s *Server) Checkout(ctx context.Context, customer string) (int, error) {
	return s.source.Checkout(ctx, customer)
}

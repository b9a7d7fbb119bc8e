// fails: TestSecondReadIsAHitOnEitherServer

package store

type Store struct {
	db     shop.Products
	cache  shop.Cache
	clock  tick.Clock
	random shop.Random
}

func New(db shop.Products, cache shop.Cache, clock tick.Clock, random shop.Random) *Store {
	return &Store{db: db, cache: cache, clock: clock, random: random}
}

func (s *Store) Product(ctx context.Context, id int) (shop.Product, error) {
	return s.db.Product(ctx, id)
}

// fails: TestSaveReachesEveryPageOnBothServers

package store

func (s *Server) SaveProduct(ctx context.Context, p shop.Product) error {
	if err := s.Uncached.SaveProduct(ctx, p); err != nil {
		return err
	}
	// The save stands even if the delete fails, and the TTL limits the damage.
	_ = s.cache.Delete(ctx, productKey(p.ID))
	return nil
}

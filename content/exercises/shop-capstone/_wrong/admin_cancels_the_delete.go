// fails: TestSaveReachesEveryPageThoughTheAdminLeaves

// The save reports success, though its delete ended with the request.
package store

func (s *Server) SaveProduct(ctx context.Context, p shop.Product) error {
	if err := s.Uncached.SaveProduct(ctx, p); err != nil {
		return err
	}
	_ = s.cache.Delete(ctx, productKey(p.ID), categoryKey(p.Category))
	return nil
}

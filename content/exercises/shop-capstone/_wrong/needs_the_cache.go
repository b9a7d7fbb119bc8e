// fails: TestDayHasNoLeakAndNoWrongCharge

package store

func (s *Server) page(ctx context.Context, key string, load loader) ([]shop.Product, error) {
	value, ok, err := s.cache.Get(ctx, key)
	if err != nil {
		return nil, err
	}
	if ok && !strings.HasPrefix(value, leased) {
		return decode(value)
	}
	value, err = s.share(ctx, key, func(ctx context.Context) (string, error) { return s.fill(ctx, key, load) })
	if err != nil {
		return nil, err
	}
	return decode(value)
}

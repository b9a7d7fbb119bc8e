// fails: TestDayHasNoLeakAndNoWrongCharge

package store

func cached[T any](ctx context.Context, s *Server, key string, load func(context.Context) (T, error)) (page T, err error) {
	value, ok, err := s.cache.Get(ctx, key)
	if err == nil && !ok {
		value, err = s.share(ctx, key, func(ctx context.Context) (string, error) {
			loaded, err := load(ctx)
			return s.store(ctx, key, loaded, err)
		})
	}
	if err != nil {
		return page, err
	}
	if value == missing {
		return page, shop.ErrNotFound
	}
	err = json.Unmarshal([]byte(value), &page)
	return page, err
}

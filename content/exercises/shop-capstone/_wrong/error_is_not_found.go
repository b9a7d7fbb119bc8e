// fails: TestDatabaseErrorIsNotCached

package store

func (s *Server) fill(ctx context.Context, key string, load loader) (string, error) {
	lease := leased + strconv.Itoa(s.random.IntN(math.MaxInt))
	_, _ = s.cache.SetIfAbsent(ctx, key, lease, leaseTTL) // without the lease, the calls below change nothing
	page, err := load(ctx)
	value, ttl := encode(page), maxTTL-s.random.IntN(jitter)
	if err != nil {
		value, ttl = missing, missingTTL
	}
	_, _ = s.cache.CompareAndSet(ctx, key, lease, value, ttl) // the page is good without a copy
	return value, nil
}

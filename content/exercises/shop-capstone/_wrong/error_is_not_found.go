// fails: TestDatabaseErrorIsNotCached

package store

func (s *Server) store(ctx context.Context, key string, page any, loadErr error) (string, error) {
	value, ttl := missing, missingTTL
	if loadErr == nil {
		encoded, err := json.Marshal(page)
		if err != nil {
			return "", err
		}
		value, ttl = string(encoded), maxTTL-s.random.IntN(jitter)
	}
	_ = s.cache.Set(ctx, key, value, ttl) // the page is good without a copy
	return value, nil
}

// fails: TestEmptyCategoryIsCached

package shelves

func (s *Shelves) ids(ctx context.Context, name string) ([]int, error) {
	if value, ok, err := s.cache.Get(ctx, listKey(name)); err == nil && ok && value != "" {
		if ids, err := decodeIDs(value); err == nil {
			return ids, nil
		}
	}
	ids, err := s.db.Category(ctx, name)
	if err != nil {
		return nil, err
	}
	_ = s.cache.Set(ctx, listKey(name), encodeIDs(ids), TTL) // a failure costs only a later miss
	return ids, nil
}

// fails: TestDatabaseStaysInsideItsBudget

package store

func (s *Server) share(ctx context.Context, key string, load func(context.Context) (string, error)) (string, error) {
	s.mu.Lock()
	f := s.flights[key]
	{
		f = &flight{done: make(chan struct{})}
		s.flights[key] = f
		go func() {
			f.value, f.err = load(context.WithoutCancel(ctx))
			s.mu.Lock()
			delete(s.flights, key)
			s.mu.Unlock()
			close(f.done)
		}()
	}
	s.mu.Unlock()
	select {
	case <-f.done:
		return f.value, f.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

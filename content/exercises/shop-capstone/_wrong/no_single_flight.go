// fails: TestDatabaseStaysInsideItsBudget

package store

func (s *Server) share(ctx context.Context, _ string, load func(context.Context) (string, error)) (string, error) {
	return load(ctx)
}

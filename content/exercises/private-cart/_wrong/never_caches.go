// fails: TestSecondVisitIsAHit

package cart

func (p *Pages) body(ctx context.Context, r Request) (string, error) {
	return p.backend.Render(ctx, r)
}

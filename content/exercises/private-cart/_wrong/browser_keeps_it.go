// fails: TestHitsAndMissesAreBothPrivate

package cart

func (p *Pages) Show(ctx context.Context, r Request) (Response, error) {
	body, err := p.body(ctx, r)
	return Response{CacheControl: "private, max-age=60", Body: body}, err
}

// fails: TestHitsAndMissesAreBothPrivate

package cart

func (p *Pages) Show(ctx context.Context, r Request) (Response, error) {
	if body, found, err := p.cache.Get(ctx, key(r, r.Locale)); err == nil && found {
		return Response{Body: body}, nil
	}
	body, err := p.body(ctx, r)
	return Response{CacheControl: "private, no-cache", Body: body}, err
}

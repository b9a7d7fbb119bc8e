// fails: TestOtherPagesStayCached

package pages

func (p *Pages) Page(ctx context.Context, path string) (string, error) {
	html, _, err := p.render(ctx, path)
	return html, err
}

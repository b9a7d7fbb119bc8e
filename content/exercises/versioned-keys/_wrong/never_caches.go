// fails: TestSecondViewIsAHit

package listings

func (l *Listings) Page(ctx context.Context, category string, page int, build func(context.Context) (string, error)) (string, error) {
	return build(ctx)
}

// fails: TestAddedProductShowsAtOnce

package cart

// Add puts a product in the cart.
func (p *Pages) Add(ctx context.Context, r Request, productID int) error {
	return p.backend.Add(ctx, r, productID)
}

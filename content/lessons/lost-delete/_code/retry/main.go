// A retry after a lost reply adds the views again.
package main

import (
	"context"
	"fmt"

	"stalemate/exercises/kit/shop"
	"stalemate/exercises/kit/sim"
)

// patchy is a database whose first call never arrives, and whose second loses its reply.
type patchy struct {
	shop.DB
	calls int
}

func (d *patchy) AddViews(ctx context.Context, id, n int) error {
	d.calls++
	if d.calls == 1 {
		return shop.ErrUnavailable
	}
	err := d.DB.AddViews(ctx, id, n)
	if d.calls == 2 {
		return shop.ErrUnavailable
	}
	return err
}

func main() {
	w := sim.New()
	ctx, db := w.Context(), &patchy{DB: w.DB()}
	// region main
	for range 5 {
		if db.AddViews(ctx, 7, 10) == nil {
			break
		}
	}
	views, _ := db.Views(ctx, 7)
	fmt.Println(views)
	// endregion
}
